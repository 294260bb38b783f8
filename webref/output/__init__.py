"""How results are written, whichever command, feed or page shows them."""
