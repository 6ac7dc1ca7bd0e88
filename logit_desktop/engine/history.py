"""The steps of a run, thinned so that any number of them takes bounded memory."""

from dataclasses import dataclass

from logit_desktop.engine.steps import Step

MOST_RECORDS = 1000
FEWEST_RECORDS = 8
MOST_BYTES = 16 << 20


@dataclass(frozen=True)
class Record:
    """A step, with the work and the computing time that the run had taken by then."""

    number: int
    passes: float
    seconds: float
    step: Step


class History:
    """Keeps the first steps, evenly spaced later ones, and the last.

    One thread adds while others read: the state is one tuple, which is replaced whole.
    """

    def __init__(self) -> None:
        self._state: tuple[tuple[Record, ...], Record | None] = ((), None)
        self._stride = 1

    @property
    def last(self) -> Record | None:
        return self._state[1]

    def records(self) -> tuple[Record, ...]:
        kept, last = self._state
        return kept if last is None or kept[-1] is last else (*kept, last)

    def add(self, record: Record) -> None:
        kept = self._state[0]
        if record.number % self._stride == 0:
            kept = (*kept, record)
            room = _room(record.step)
            if len(kept) > room:
                self._stride *= 2
                dense = room // 4
                later = (each for each in kept[dense:] if each.number % self._stride == 0)
                kept = (*kept[:dense], *later)
        self._state = (kept, record)


def _room(step: Step) -> int:
    arrays = (step.weights, step.gradient, step.points, step.trace)
    size = sum(array.nbytes for array in arrays if array is not None)
    return max(min(MOST_BYTES // size, MOST_RECORDS), FEWEST_RECORDS)
