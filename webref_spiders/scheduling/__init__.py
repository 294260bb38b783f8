"""What `serve` runs by itself: which job is due, and the process that does it."""
