"""Whether a reference is new, unchanged, reworded or lost. Nothing here has a network, clock or database."""
