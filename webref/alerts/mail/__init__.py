"""Digests and brand reports, mailed on a schedule."""
