"""Bootstrap resamples, as how often each row was drawn."""

from collections.abc import Iterator

import numpy as np

from logit_desktop.arrays import Vector

# Up to here people are drawn one by one, so a counted table gets the very resamples of its
# expansion. Beyond, whole rows are drawn from the same distribution, at a cost that is per row.
MOST_PEOPLE_DRAWN_SINGLY = 100_000


def resample_counts(
    rows: int, resamples: int, seed: int, people: Vector | None = None
) -> Iterator[Vector]:
    """Draw as many people as there are, with replacement. More resamples extend the same run."""
    random = np.random.default_rng(seed)
    total = rows if people is None else int(people.sum())
    if people is not None and total > max(rows, MOST_PEOPLE_DRAWN_SINGLY):
        present = np.flatnonzero(people)
        for _ in range(resamples):
            counts = np.zeros(rows)
            counts[present] = random.multinomial(total, people[present] / total)
            yield counts
        return
    row_of = None if people is None else np.repeat(np.arange(rows), people.astype(np.intp))
    # A call to the generator costs as much as a thousand draws.
    together = max(MOST_PEOPLE_DRAWN_SINGLY // max(total, 1), 1)
    for done in range(0, resamples, together):
        for drawn in random.integers(total, size=(min(together, resamples - done), total)):
            yield np.bincount(drawn if row_of is None else row_of[drawn], minlength=rows).astype(
                np.float64
            )
