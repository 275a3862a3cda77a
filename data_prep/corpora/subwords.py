"""Byte-pair subwords, a layer on the tokenizer, learned by sentencepiece or subword-nmt."""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stderr
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self

from pydantic import PositiveInt

from data_prep.memo import memoized
from data_prep.settings import Settings
from data_prep.text.tokenizer import WORD, is_elision, tokenize

WORD_START = "▁"
JOINER = "￭"  # on the side of a token that touches its neighbour
_ESCAPE = "␛"
_RESERVED = re.compile(f"[{WORD_START}{JOINER}{_ESCAPE}]")
_ESCAPED = re.compile(f"{_ESCAPE}([0-9a-f]{{4}})")


class SubwordSettings(Settings):
    library: Literal["sentencepiece", "subword-nmt", "none"] = "sentencepiece"  # `none` keeps whole tokens
    merges: PositiveInt = 2000


class Subwords:
    """Splits text into pieces and joins them again. Only runs of white space change on the way."""

    FILE = "subwords.json"

    def __init__(self, settings: SubwordSettings, model: bytes) -> None:
        self.settings = settings
        self.model = model
        self._split_token = lru_cache(maxsize=1 << 17)(_splitter(settings, model))

    @classmethod
    def learn(cls, texts: Iterable[str], settings: SubwordSettings) -> Self:
        counts = Counter(token for text in texts for token in _marked_tokens(text))
        if settings.library == "none" or not counts:
            return cls(settings, b"")
        learn = _learn_sentencepiece if settings.library == "sentencepiece" else _learn_subword_nmt
        return cls(settings, learn(counts, settings.merges))

    def split(self, text: str) -> list[str]:
        return [piece for token in _marked_tokens(text) for piece in self._split_token(token)]

    @staticmethod
    def whole(text: str) -> str:
        """Any text as one piece, which `join` gives back unchanged."""
        return WORD_START + _escape(text)

    @staticmethod
    def join(pieces: Iterable[str]) -> str:
        marked = "".join(pieces).replace(WORD_START, " ")
        text = " ".join(re.sub(f" ?{JOINER} ?", "", marked).split())
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)

    def save(self, folder: Path) -> None:
        (folder / self.FILE).write_text(self.settings.model_dump_json())
        (folder / "subwords.model").write_bytes(self.model)

    @classmethod
    def load(cls, folder: Path) -> Self:
        settings = SubwordSettings.from_layers(json.loads((folder / cls.FILE).read_bytes()))
        return cls(settings, (folder / "subwords.model").read_bytes())


def _escape(text: str) -> str:
    return _RESERVED.sub(lambda match: f"{_ESCAPE}{ord(match[0]):04x}", text)


def _marked_tokens(text: str) -> list[str]:
    """Tokens without their spaces. Punctuation carries the joiner, so a word has the same pieces everywhere."""
    return [token for chunk in text.split() for token in _marked_chunk(chunk)]


@memoized
def _marked_chunk(chunk: str) -> list[str]:
    marked: list[str] = []
    previous = ""
    for token in tokenize(chunk):
        escaped = _escape(token)
        if marked:
            if is_elision(previous) or not WORD.match(previous):
                marked[-1] += JOINER
            else:
                escaped = JOINER + escaped
        marked.append(escaped)
        previous = token
    return marked


def _learn_sentencepiece(counts: Counter[str], merges: int) -> bytes:
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(f"{token}\t{count}" for token, count in counts.items()),
        input_format="tsv",
        model_writer=model,
        model_type="bpe",
        vocab_size=merges + len(set("".join(counts))) + 4,  # its size counts characters, ▁ and three specials
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",  # the default, NFKC, would rewrite `½` and `m²`
        split_by_unicode_script=False,
        num_threads=1,
        minloglevel=2,
    )
    return model.getvalue()


def _learn_subword_nmt(counts: Counter[str], merges: int) -> bytes:
    from subword_nmt.learn_bpe import learn_bpe

    if all(len(token) == 1 for token in counts):
        return b""
    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):
        learn_bpe([f"{token} {count}" for token, count in counts.items()], codes, merges, is_dict=True)
    return codes.getvalue().encode()


def _splitter(settings: SubwordSettings, model: bytes) -> Callable[[str], Sequence[str]]:
    if settings.library == "none":
        return lambda token: [WORD_START + token]
    if settings.library == "sentencepiece" and model:
        import sentencepiece

        processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        return lambda token: processor.encode(token, out_type=str)
    if model.count(b"\n") < 2:  # no merge was learned, which subword-nmt answers by exiting
        return lambda token: [WORD_START + token[0], *token[1:]]
    from subword_nmt.apply_bpe import BPE

    # An empty separator: WORD_START marks the boundaries, so `@@` in a title needs no escape.
    encoder = BPE(io.StringIO(model.decode()), separator="")

    def split(token: str) -> list[str]:
        first, *rest = encoder.segment_tokens([token])
        return [WORD_START + first, *rest]

    return split
