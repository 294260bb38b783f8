"""Scores and stores trained models. `evaluation.training` fits them."""
