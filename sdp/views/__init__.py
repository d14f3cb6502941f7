"""What the library shows of a project: status, next step, gate and reports. Nothing here writes."""
