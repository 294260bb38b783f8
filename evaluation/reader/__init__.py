"""Records the reader's prompts for a model to answer, and scores its answers through real crawls."""
