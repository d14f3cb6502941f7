"""A folder for each section of `sdp --help`, and in it a file with a `command` for each command."""
