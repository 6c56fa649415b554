"""The commands."""

from treebuilder.features.openings.command.letters import letters as letters_command
from treebuilder.features.openings.command.openings import openings as openings_command

__all__ = ["letters_command", "openings_command"]
