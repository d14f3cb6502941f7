"""The flows, a folder each. Their rules are pure; what touches files stands under `services/`."""
