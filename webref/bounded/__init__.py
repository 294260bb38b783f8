"""Limits on work that a user's expression or a file can make endless. Workers load this: keep it light."""
