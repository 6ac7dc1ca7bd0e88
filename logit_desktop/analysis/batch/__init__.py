"""Scoring a whole file, piece by piece. Importing its modules loads polars."""
