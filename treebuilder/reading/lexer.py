"""One lexer for JSON, JavaScript, Python and the like, which all write their data much alike."""

from typing import Any, ClassVar

from pygments.lexer import inherit
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Number, Operator, Punctuation, String, Whitespace


class DataLexer(JavascriptLexer):  # type: ignore[misc]  # Pygments has no types.
    """JavaScript's, with what the others add."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r'"[^"\\]+"', String),  # These three only save time: they are most of any list.
            (r'[\]{}]|[,:](?=\s*["{\d])', Punctuation),
            (r'\s+(?=["{}\]\d])', Whitespace),
            (r"(?:(?<!\.)#|```).*?$|&'\w+", Comment),  # With a code fence, and Rust's lifetime.
            (r"(?<=[\w)\]])\[[^,\]]{0,80}\]", Comment),  # An index is no list.
            (r"(\"\"\"|'''|`).*?\1", String),
            (r"[-+]?\.?\d[\w.+-]*", Number),
            (r"<-", Operator),
            inherit,
        ]
    }
