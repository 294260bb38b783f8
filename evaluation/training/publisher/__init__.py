"""The publisher model, from the corpus or, for `scrapy train`, from a user's labels."""
