"""Finds the paragraphs and tables in a PDF, which holds only letters and their places.

`worker` takes a file through `sheets`, `lines`, `margins`, `columns` and `paragraphs`, in that order.
"""
