"""Our own signals, beside Scrapy's."""

page_skipped = object()  # url, error
run_failed = object()  # error: an exception that Scrapy would only have logged
start_failed = object()  # error: raised after the run was recorded, and before the engine started
run_judged = object()  # has_failed: the feeds are closed, and the run is about to be recorded
