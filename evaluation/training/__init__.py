"""Fits every trained model. Nothing here is imported during a crawl."""
