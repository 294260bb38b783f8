"""One module for each file type. Its `read` gives a page, or None for a resource of another type."""
