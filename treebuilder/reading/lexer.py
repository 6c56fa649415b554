"""One lexer for JSON, JavaScript, Python and the like, which all write their data much alike."""

from typing import Any, ClassVar

from pygments.lexer import inherit
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Number, Operator, Punctuation, String


class DataLexer(JavascriptLexer):  # type: ignore[misc]  # Pygments has no types.
    """JavaScript's, with what the others add."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r'"[^"\\]+"', String),  # These come first, as they are most of any list.
            (r'[{,:]\s*(?=["{\d])|\s*[\]}]', Punctuation),
            (r"[-+]?\.?\d[\w.+-]*", Number),
            (r"(?:(?<!\.)#|```).*?$|&'\w+", Comment),  # With a code fence, and Rust's lifetime.
            (r"(?<=[\w)\]])\[[^,\]]{0,80}\]", Comment),  # An index is no list.
            (r"(\"\"\"|'''|`).*?\1", String),
            (r"<-", Operator),
            inherit,
        ]
    }
