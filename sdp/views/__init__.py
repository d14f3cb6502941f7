"""What the library shows of a project: status, next step, gate, report, SARIF. Nothing here writes."""
