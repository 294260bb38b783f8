"""Watched sites: their options, the files that list them, and what a visit makes of their pages."""

from webref.watching.intervals import format_interval
from webref.watching.model import Site
from webref.watching.state import Activity, SiteReading, SiteState, WatchedSite

__all__ = ["Activity", "Site", "SiteReading", "SiteState", "WatchedSite", "format_interval"]
