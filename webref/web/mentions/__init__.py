"""What the pages and routes of targets and brands share."""
