"""What a language model is asked, and what its replies may mean. Nothing here does I/O."""
