"""What each flag means, in words for someone who has not read the manual.

The report and the review sheet show these sentences, and a test keeps docs/flags.md the same.
"""

from collections.abc import Iterable

MEANINGS = {
    # Any system
    "malformed": "The record could not be read, or is too large. Mend it in your file.",
    "empty-input": "The record has no text to make a title from.",
    "unsupported-language": "The system cannot write this record's language.",
    "wrong-input": "The record has attributes and the model reads listings, or the reverse.",
    "no-title": "The system found nothing in the input to make a title from.",
    "shortened": "Words were left out to meet the length limit. Check that a buyer needs none of them.",
    "cut": "The title lost its last words to the length limit. Check that the rest is still true.",
    "truncated": "The input was too long, so the system read only its beginning.",
    "fallback": (
        "The usual method did not work on this record, so a simpler one wrote the title. Check it against the input."
    ),
    "banned-word": "The sales channel bans a word in this title, and removing it could change the meaning.",
    "banned-character": "The sales channel bans a character in this title, and removing it could change the meaning.",
    "too-long": "This reviewed title is longer than the limit. It was kept as it is.",
    "input-changed": "This title was reviewed, but the record has changed since. Check that it still fits.",
    "repeated-id": "Another row of the export has the same id, so no title can go back under it. Give each its own.",
    # Listings
    "conflict": "The sellers disagree on what the product is, such as its model or size. Check which of them is right.",
    "wrong-language": "No listing is in the record's language, so the title may be in another one.",
    "no-listing-in-language": "No listing is in this language, so the set has no title in it.",
    "unsure": (
        "The system's confidence was low, so the title is one seller's listing, cleaned. Check that the listings are "
        "of one product, and that no fact is missing."
    ),
    # Slots
    "duplicate": ("Another page or product in this language has the same title, so buyers cannot tell them apart."),
    "name-disagrees": "The name gives another colour or amount than this variant has. Mend the name, or the title.",
    "coded-value": "A variant's value is a code whose number may have lost its decimal mark: `1-5-l`. Check it.",
    "no-category": "No attribute says what kind of thing this is, so the title names no product.",
    "bare-number": "The title has a number and doesn't say what it counts or measures. Give that attribute a label.",
    "unknown-gender": (
        "The gender of the category's noun is not known, so the title is worded in a way that needs none."
    ),
    "unknown-slot": "The model never learned one of these attributes, so the grammar worded and placed it.",
    "long-value": "A very long value was left out of the title.",
    "too-many-values": "The page has too many values to show, so it has no title.",
}
# These say how a true title came about. Any other flag, also a new one, holds its title back.
HARMLESS = frozenset({"shortened", "fallback", "unknown-gender", "unknown-slot", "long-value"})
CONFIDENCE = (
    "Confidence is the system's own estimate of how good a title is, from 0 to 1. The lower it is, "
    "the more the title needs a look."
)


def meaning(flag: str) -> str:
    """Also of a flag in another tool's output."""
    return MEANINGS.get(flag, "The system that wrote the title raised this flag, which titlegen doesn't know.")


def can_be_published(title: str, flags: Iterable[str]) -> bool:
    """The one rule for what a feed takes and what the report counts as ready."""
    return bool(title) and HARMLESS.issuperset(flags)
