"""The window and everything that drives it."""
