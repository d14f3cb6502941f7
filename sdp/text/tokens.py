"""A rough count of tokens, for estimates."""


def count_tokens(text: str) -> int:
    """Estimates tokens: one for four ASCII characters, and one for each other character."""
    ascii_chars = len(text.encode("ascii", "ignore"))
    return -(-ascii_chars // 4) + len(text) - ascii_chars
