"""The pages' names, apart from the pages so that menus can list them without loading plots."""

from enum import StrEnum


class Tab(StrEnum):
    DATA = "Data"
    TRAINING = "Training"
    RESULTS = "Results"
    CLASSES = "Classes"
    PREDICT = "Predict"
