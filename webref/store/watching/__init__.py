"""Watched sites, their visits and their changes."""
