"""Files that come as names and bytes, from a door whose user has no folder in front of them."""
