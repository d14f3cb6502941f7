"""The page of `sdp ui`, and the report as one HTML file. A door: it has no rules of its own."""
