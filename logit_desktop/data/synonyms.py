"""Answers that are written in full by some and shortened by others, as Yes and Y are."""

from collections.abc import Iterable

from logit_desktop.data.columns import level_key

# Each is a question's two answers, with the ways of writing each, the plainest first.
_QUESTIONS: tuple[tuple[tuple[str, ...], ...], ...] = (
    (("yes", "y"), ("no", "n")),
    (("male", "man", "m"), ("female", "woman", "f")),
    (("true", "t"), ("false", "f")),
    (("positive", "pos", "+ve"), ("negative", "neg", "-ve")),
    (("dead", "died", "deceased"), ("alive", "living")),
    (("left", "l"), ("right", "r")),
)
_NEITHER = {"unknown", "not known", "unk", "u", "other", "unsure", "not done", "not recorded"}


def synonyms_among(levels: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """By `level_key`, all ways of writing an answer.

    Only where the levels are one question's answers, since M may as well be medium or married.
    """
    keys = set(map(level_key, levels)) - _NEITHER
    for answers in _QUESTIONS:
        ways = {word: words for words in answers for word in words}
        if keys <= ways.keys() and all(keys.intersection(words) for words in answers):
            return ways
    return {}
