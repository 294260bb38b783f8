"""What a page declares about itself."""
