"""Recorded, model-written dialogues, played through the real checks."""
