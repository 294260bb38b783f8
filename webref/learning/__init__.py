"""Scores and stores trained models, with no numerical library. `evaluation.training` fits them."""
