"""Watched sites: their options, the files that list them, and what a visit makes of their pages."""

from webref.watching.model import Site, format_interval
from webref.watching.state import Activity, Reading, SiteState, WatchedSite

__all__ = ["Activity", "Reading", "Site", "SiteState", "WatchedSite", "format_interval"]
