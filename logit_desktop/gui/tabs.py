"""The pages' names, apart from the pages so that menus can list them without loading plots."""

from enum import StrEnum


class Tab(StrEnum):
    DATA = "Data"
    TRAINING = "Training"
    RESULTS = "Results"
    VALIDATION = "Validation"
    CLASSES = "Classes"
    PREDICT = "Predict"
