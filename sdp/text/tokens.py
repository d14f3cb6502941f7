"""A rough count of tokens, for estimates."""


def count_tokens(text: str) -> int:
    """Four ASCII characters make a token, and so does any one other character."""
    ascii_chars = len(text.encode("ascii", "ignore"))
    return -(-ascii_chars // 4) + len(text) - ascii_chars
