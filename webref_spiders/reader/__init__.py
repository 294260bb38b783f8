"""Talks to the language model. It is imported only where WEBREF_READER_URL is set."""
