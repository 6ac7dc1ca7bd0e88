"""One module for each file format, whose `read` job gives the file's cells as a Grid."""
