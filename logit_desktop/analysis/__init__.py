"""Running a Spec on a Table, and its results as plain data."""
