"""Showing big work in part: the sections that findings cite, its shares, and an outline of the whole."""
