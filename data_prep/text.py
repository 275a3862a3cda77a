"""Bring users' text into the one form that every system reads."""

import unicodedata


def clean_text(text: str) -> str:
    """Composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())
