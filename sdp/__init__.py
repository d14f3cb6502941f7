"""Structured Dialogue Protocol."""

__version__ = "0.1.0"
