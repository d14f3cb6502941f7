"""The way of a reply: from `dialogue/` or `submit`, through the reader and the work, into the state."""
