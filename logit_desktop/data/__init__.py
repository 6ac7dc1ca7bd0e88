"""Files into a Table of typed columns."""
