"""Labels, scoring and training. Only the training code is installed with webref; see docs/evaluation.md."""
