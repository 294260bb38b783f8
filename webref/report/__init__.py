"""The report of what pages say about a target, and its written forms."""

from webref.report.build import DEFAULT_ORDER, Report, build_report, parse_order
from webref.report.formats import FORMATS

__all__ = ["DEFAULT_ORDER", "FORMATS", "Report", "build_report", "parse_order"]
