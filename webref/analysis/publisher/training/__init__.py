"""Builds the publisher model from labelled pages. Nothing here is imported during a crawl."""
