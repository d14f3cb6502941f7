"""The library's door, and the only writer: it carries the engine's effects out."""
