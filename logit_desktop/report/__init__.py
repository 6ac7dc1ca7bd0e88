"""What a model is handed on as: reports, the calculator and SQL."""
