"""Takes a site's steps in the browser."""
