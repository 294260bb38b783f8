"""What every run stands on: the checks before it, its feeds, and the way out for its failures."""
