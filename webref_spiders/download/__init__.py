"""How a request is paced and answered, and its reply read."""
