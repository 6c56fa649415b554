"""Pages from Jinja2 templates. Every value is escaped, and a missing one is an error."""

from pathlib import Path


def render(template: str, /, **values: object) -> bytes:
    """Fill in a template, named by its path in the package, and return the page as UTF-8."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # A file name can hold bytes that are not text.
    return environment.get_template(template).render(values).encode(errors="replace")
