"""treebuilder build"""

from dataclasses import replace
from typing import Any

import click

from treebuilder.api import proofs
from treebuilder.cli import trees
from treebuilder.cli.options import Settings, after_option, shared_options
from treebuilder.cli.output import note, show_summary
from treebuilder.cli.progress import progress_display


@click.command()
@click.argument("opener", required=False, metavar="[WORD[+WORD...]]")
@after_option
@click.option("-o", "--output", metavar="FILE", help="Save as .json, .txt or .tree.")
@click.option("--certificate", metavar="FILE", help="Save a proof that anyone can check.")
@shared_options
def build(
    opener: str | None,
    after: tuple[str, ...],
    output: str | None,
    certificate: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the best tree for an opener, or for fixed words.

    With no word, the search chooses one.

    \b
    Examples:
      treebuilder build slate -o slate.json
      treebuilder build slate -o slate.json --certificate slate.cert.gz
      treebuilder build trace --objective win3 --no-losses
      treebuilder build arise+touch --words original
      treebuilder build --after trace:.y..y --mode hard
    """
    settings = Settings(**options)
    if output is not None:
        from treebuilder.tree.storage import TREE_FORMATS, save

        trees.check_output(output, TREE_FORMATS, settings.files)
    if certificate is not None:
        trees.check_certificate(certificate, output, settings.files)
        proofs.check_certifiable(settings.objective, certificate)
        settings = replace(settings, no_losses=True)
    tree = trees.search(opener, after, settings, output)
    if output is not None:
        save(tree, output)
        note(f"Saved {output}")
    trees.warn_of_offensive_guesses(tree)
    if certificate is not None:  # Only now, so that whatever stops it costs no tree.
        with progress_display() as show:
            proofs.certify_tree(tree, certificate, show)
        note(f"Saved {certificate}")
    show_summary(tree, as_json=as_json)
