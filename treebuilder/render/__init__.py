"""Turning finished trees into things to read. Nothing here searches or prints."""
