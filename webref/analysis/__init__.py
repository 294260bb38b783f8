"""The analyses. Each takes a page and gives a result, with no network, clock or database."""
