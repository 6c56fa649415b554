"""Advice and reviews, for people and for programs."""

from treebuilder.features.playing.show.advice import overview

__all__ = ["overview"]
