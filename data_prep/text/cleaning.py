"""Bring users' text into the one form that every system reads."""

import re

# Most text has none of these, and is spared ftfy's time: a character outside Latin letters and signs, two accented
# ones in a row or `Ã` (as in all mojibake), an entity, a tag.
_SUSPECT = re.compile(r"[^\x20-\x7e\xa0-\xac\xae-\xc1\xc4-\xff]|[^\x00-\x7f]{2}|&#?\w+;|<")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufffe\uffff]")
_INLINE_TAG = re.compile(r"(?i)</?(?:b|i|u|em|strong|sup|sub|span|font)(?:\s+\w+=[^<>]*)?>")
_BLOCK_TAG = re.compile(r"(?i)</?(?:br|p|div|li|ul|h\d)(?:\s+\w+=[^<>]*)?\s*/?>")


def clean_text(text: str) -> str:
    """Composed accents and single spaces, with no mojibake, HTML or invisible characters. Quotes stay as they are."""
    if text.isascii() and text.isprintable() and "&" not in text and "<" not in text and "  " not in text:
        return text.strip()
    if _SUSPECT.search(text):
        import ftfy

        # U+0085 is a line break here, except inside mojibake, where a letter comes before it.
        text = re.sub(r"(?<![\x80-\xff])\x85|\x0b", " ", text)
        text = ftfy.fix_text(text, ftfy.TextFixerConfig(unescape_html=True, uncurl_quotes=False, explain=False))
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", _INVISIBLE.sub("", text)))
    return " ".join(text.split())
