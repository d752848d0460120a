"""Takes comments and spacing out of JavaScript. Lines keep their numbers, for a stack trace.

The usual minifiers for Python cannot read one template literal inside another, and spoil its text.
"""

import re

from pygments.lexer import inherit
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Error, Operator, Punctuation, Whitespace

# Two words, or two signs, would run together. A dot or a slash may belong to either kind.
_RUN_TOGETHER = re.compile(r"""[^-+*%&|^<>=!?:~,;()[\]{}"'`\n]{2}|[-+*%&|^<>=!?./]{2}""")
_UP_TO_A_SLASH = re.compile(r"/.*?/")


class _Lexer(JavascriptLexer):  # type: ignore[misc]
    """Pygments ends a template's `${` at the first `}`, even if that closes an object."""

    tokens = {  # noqa: RUF012
        "interp-inside": [(r"\{", Punctuation, ("interp-inside", "slashstartsregex")), inherit],
    }


def without_spacing(source: str) -> str:
    """A script that cannot be read for certain is given back as it is."""
    kept = ["\n"]
    is_spaced = False
    for at, kind, text in _Lexer().get_tokens_unprocessed(source):
        if kind in (Error, Comment) or (kind is Operator and _may_be_a_pattern(source, at)):
            return source
        if kind in (Whitespace, Comment.Single, Comment.Multiline):
            kept += "\n" * text.count("\n")
            is_spaced = True
        elif text:
            is_parted = is_spaced and _RUN_TOGETHER.match(kept[-1][-1] + text[0])
            kept.append(f" {text}" if is_parted else text)
            is_spaced = False
    return "".join(kept[1:])


def _may_be_a_pattern(source: str, at: int) -> bool:
    """Only a parser can tell `if (a) /b c/.test(d)` from `(a) / b / c`, so spacing has to."""
    found = _UP_TO_A_SLASH.match(source, at)
    return found is not None and not (source[at + 1] == " " and found[0][-2] == " ")
