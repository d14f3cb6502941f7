"""How people list the titles of sections on one line."""

BETWEEN_TITLES = r"[,;] +(?:and )?|[,;，、；|｜]| / "
