- id: sdp-scan
  name: sdp scan
  description: Look for forbidden terms in the staged files, hidden places included. Give the terms in `args`.
  entry: sdp scan
  language: python
  additional_dependencies: [".[office]"]
  require_serial: true
