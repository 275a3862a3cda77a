import ast
import re
from pathlib import Path

from titlegen.flags import CONFIDENCE, HARMLESS, MEANINGS

ROOT = Path(__file__).parents[2]
HOLDS_FLAGS = re.compile(r"\b(?:flags?|doubts|faults)\b")


def texts(node):
    """The literal texts that an expression may stand for, hold, or have as its keys."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.List(elts=parts) | ast.Dict(keys=parts) | ast.BoolOp(values=parts):
            return set().union(*map(texts, parts))
        case ast.IfExp(body=first, orelse=second) | ast.BinOp(left=first, right=second):
            return texts(first) | texts(second)
    return set()


def raised_flags(source):
    """Texts that are put into something named like flags, listed in a `Title`, or returned as a refusal."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                values = value.elts if isinstance(value, ast.Tuple) else [value]
                values = values if HOLDS_FLAGS.search(ast.unparse(target)) else []
            case ast.NamedExpr(target=ast.Name(id="flag"), value=value) | ast.keyword(arg="flags", value=value):
                values = [value]
            case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend"), args=values):
                values = values if HOLDS_FLAGS.search(ast.unparse(target)) else []
            case ast.Call(func=ast.Name(id="Title" | "Page"), args=arguments):
                values = arguments[2:3]
            case ast.FunctionDef(name="_refusal"):
                values = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Return)]
            case _:
                values = []
        yield from set().union(*map(texts, values))


def test_every_flag_in_the_source_has_a_meaning():
    sources = [path for package in ("titlegen", "data_prep") for path in (ROOT / package).rglob("*.py")]
    raised = {flag for path in sources for flag in raised_flags(path.read_text(encoding="utf-8"))}
    assert raised >= {"malformed", "empty-input", "too-long", "bare-number", "unknown-slot", "shortened", "truncated"}
    assert raised - set(MEANINGS) == set(), "add it to titlegen/flags.py and docs/flags.md"


def test_the_manual_gives_the_same_meanings():
    manual = (ROOT / "docs/flags.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `([a-z-]+)` \| (.*?) \|", manual, re.MULTILINE)) == MEANINGS
    assert CONFIDENCE in manual
    assert set(re.findall(r"`([a-z-]+)`", manual.partition("**can be published**")[2].partition("\n")[0])) == HARMLESS
