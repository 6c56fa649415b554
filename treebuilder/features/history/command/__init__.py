"""The commands."""

from treebuilder.features.history.command.backtest import backtest as backtest_command
from treebuilder.features.history.command.history import history as history_command

__all__ = ["backtest_command", "history_command"]
