"""From saved bytes to a reply's own lines and blocks, without what chat pages and editors add."""
