"""Labels, scoring and training. Nothing here is installed with webref; see docs/evaluation.md."""
