"""Running Typst, which also knows whether any font has a letter."""

import re
from typing import Any

import orjson

from treebuilder.errors import InputError

_SAMPLE = b'#set text(font: ("Libertinus Serif", "DejaVu Sans Mono")); #sys.inputs.sheet'


def check_fonts(text: str) -> None:
    """Fail now if no font, of Typst's or the system's, has one of these letters."""
    if not text.isascii():
        pdf(_SAMPLE, text)


def pdf(template: bytes, contents: object) -> tuple[bytes, bool]:
    """Return the PDF, and whether the bundled fonts were enough."""
    import typst

    # The bundled fonts give the same bytes everywhere; the system's are for other alphabets.
    for bundled_only in True, False:
        try:
            # PDF/A makes a missing glyph an error, not an empty box.
            return _compile(template, contents, bundled_only, pdf_standards="a-2b"), bundled_only
        except typst.TypstError as error:
            cause = str(error).splitlines()[0]
    if missing := re.search(r"the text `(.+?)` could not be displayed", cause):
        raise InputError(f"no font has {missing[1]}; install one that has it, or write .html")
    raise InputError(f"cannot set the page: {cause}; write .html instead")


def png(template: bytes, contents: object, pixels_per_inch: int) -> bytes:
    """Return a document of one page as a picture."""
    _, bundled_only = pdf(template, contents)  # Only a PDF reports a missing glyph.
    return _compile(template, contents, bundled_only, format="png", ppi=pixels_per_inch)


def _compile(template: bytes, contents: object, bundled_only: bool, **output: Any) -> bytes:
    import typst

    document: bytes = typst.compile(
        template,
        sys_inputs={"sheet": orjson.dumps(contents).decode()},
        ignore_system_fonts=bundled_only,
        timestamp=0,
        **output,
    )
    return document
