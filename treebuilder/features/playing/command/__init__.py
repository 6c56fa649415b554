"""The commands."""

from treebuilder.features.playing.command.next_guess import next_guess as next_guess_command
from treebuilder.features.playing.command.play import play as play_command
from treebuilder.features.playing.command.review import review as review_command

__all__ = ["next_guess_command", "play_command", "review_command"]
