"""Text as it comes from files and goes to screens. Knows nothing else of sdp."""
