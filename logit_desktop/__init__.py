"""Logistic regression, from a spreadsheet to a prediction."""
