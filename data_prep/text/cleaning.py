"""Bring users' text into the one form that every system reads."""

import html
import re

# Most text has none of these, and is spared ftfy's time: a character outside Latin letters and signs, two accented
# ones in a row or `Ã` (as in all mojibake), an entity, a tag.
_SUSPECT = re.compile(r"[^\x20-\x7e\xa0-\xac\xae-\xc1\xc4-\xff]|[^\x00-\x7f]{2}|&#?\w+;|<")
# `Ø½` and `×¾` are also what one Arabic or Hebrew letter looks like as mojibake. Real text in such a script has words.
_OTHER_SCRIPT = re.compile("[\u0500-\u07ff]+")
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
        fixed = ftfy.fix_text(text, ftfy.TextFixerConfig(unescape_html=True, uncurl_quotes=False, explain=False))
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", _INVISIBLE.sub("", _without_false_repairs(fixed, text))))
    return " ".join(text.split())


def _without_false_repairs(fixed: str, given: str) -> str:
    runs = _OTHER_SCRIPT.findall(fixed)
    if not runs or max(map(len, runs)) > 2 or _OTHER_SCRIPT.search(html.unescape(given)):
        return fixed
    return _OTHER_SCRIPT.sub(lambda run: run[0].encode().decode("sloppy-windows-1252"), fixed)
