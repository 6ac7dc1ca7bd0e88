"""One module for each file format, listed in `data.formats`.

Its job `read(source, options, most_rows)` gives the file's cells as a Grid, and:

- calls `limits.check_shape` before it holds the cells;
- may stop after `most_rows`, which a preview gives;
- raises `refusals.damaged` for a file that it cannot make sense of;
- runs native code that a bad file could crash through `isolation.isolated`.

A format that names and types its own columns can hand a frame to `typed_frame.typed_grid`.
"""
