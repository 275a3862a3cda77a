"""What each system is, in a line."""

from typing import NamedTuple

TWO_STEPS, NMT, BASELINE, PHRASE_BASED = "generative-discriminative", "NMT", "baseline", "phrase-based"


class Description(NamedTuple):
    family: str
    text: str

    def of(self, name: str) -> str:
        return f"{name} ({self.family}): {self.text}" if self.family else f"{name}: {self.text}"


def _thesis(decoder: str, chooser: str) -> Description:
    return Description(
        TWO_STEPS, f"The thesis’s {decoder} builds titles from the listings’ word pairs, and {chooser} picks one."
    )


_GREEDY, _WIDER = "greedy stack decoder", "stack decoder"

DESCRIPTIONS = {
    "consensus": Description(
        TWO_STEPS, "The default for listings: proposes titles from the sellers’ own phrases, and picks one."
    ),
    "styled": Description(TWO_STEPS, "The default for listings, moved towards the style of your titles."),
    "fusion": Description(
        TWO_STEPS,
        "Trained on your titles: a decoder proposes titles from the sellers’ words, and a re-scorer picks one.",
    ),
    "gsd": _thesis(_GREEDY, "its own estimate of BLEU"),
    "sd": _thesis(_WIDER, "its own estimate of BLEU"),
    "gsd-linear": _thesis(_GREEDY, "a linear estimate of BLEU"),
    "gsd-birnn": _thesis(_GREEDY, "a bidirectional GRU"),
    "sd-birnn": _thesis(_WIDER, "a bidirectional GRU"),
    "gsd-att": _thesis(_GREEDY, "a GRU with attention"),
    "sd-att": _thesis(_WIDER, "a GRU with attention"),
    "sd-pos-att": _thesis(_WIDER, "a GRU with attention and positional encoding"),
    "random": Description(BASELINE, "Any one of the listings."),
    "most-frequent": Description(BASELINE, "The listing that is repeated most often, or else the first."),
    "base": Description(BASELINE, "The listings’ most frequent words, in the order of their average positions."),
    "first-words": Description(BASELINE, "The start of the shortest listing."),
    "products": Description(
        "rule-based", "The default for slots: cleans a product’s name and adds what it lacks. A page goes to the rules."
    ),
    "rules": Description("rule-based", "A grammar orders and inflects the values."),
    "copy": Description("neural copying", "Trained on your titles: orders, connects and inflects the slots’ values."),
    "smt": Description(PHRASE_BASED, "Translates the slots into a title, phrase by phrase."),
    "hybrid": Description(PHRASE_BASED, "Chooses among the rules’ titles, by a language model and a phrase table."),
    "ape": Description(PHRASE_BASED, "Post-edits the title that the rules wrote."),
    "nmt": Description(NMT, "Neural machine translation: an attention GRU reads the input and writes a title freely."),
    "most-frequent-nmt": Description(NMT, "Neural machine translation of the most frequent listing into a title."),
    "transformer": Description(NMT, "Neural machine translation: a small Transformer writes a title freely."),
    "pretrained": Description(NMT, "A pretrained encoder-decoder, fine-tuned to write a title freely."),
}


def describe(system: str, file: str) -> Description:
    """An output file doesn't say what wrote it, so this goes by the name that it was given."""
    return DESCRIPTIONS.get(system, Description("", f"The titles in {file}."))
