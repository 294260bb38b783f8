"""The product's settings, in a release that has changed one passage threshold and no version number."""

from webref.analysis import passages
from webref_spiders.settings import *  # noqa: F403

passages.MAX_PASSAGE //= 50
