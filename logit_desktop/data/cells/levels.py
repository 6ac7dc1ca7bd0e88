"""The levels of a category, with the spellings of one level merged."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from logit_desktop.data.cells.spellings import Spellings
from logit_desktop.data.columns import CategoryColumn, is_genotype, level_key, natural_key
from logit_desktop.data.limits import MOST_LEVELS
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.data.synonyms import synonyms_among
from logit_desktop.messages import Notice, UserError, listed, quoted


def read_levels(
    name: str, spellings: Spellings, row_count: int, order: Sequence[str], options: ReadOptions
) -> tuple[CategoryColumn, list[Notice]]:
    """Levels named in `order` come first, in that order."""
    check_level_count(name, spellings.texts.n_unique())
    texts = spellings.texts.to_list()
    counts = Counter[str]()
    for text, count in zip(texts, spellings.counts.tolist(), strict=True):
        counts[text] += count
    groups: dict[str, list[str]] = defaultdict(list)
    styles = Counter[tuple[bool, bool]]()
    for text, count in counts.items():
        styles[_style(text)] += count
    # The column's usual style goes first, so that merging gives "no" and "yes", not "NO" and "Yes".
    usual_first = sorted(counts, key=lambda text: (-styles[_style(text)], -counts[text], text))
    synonyms = synonyms_among(counts)
    if synonyms:
        # Whole words, and if possible in a style that both answers have.
        words = {(_style(text), synonyms.get(level_key(text))) for text in counts if len(text) > 1}
        answers = Counter(style for style, _ in words)
        usual_first.sort(key=lambda text: (len(text) == 1, -answers[_style(text)]))
    for text in usual_first:
        key = level_key(text)
        groups[synonyms[key][0] if key in synonyms else key].append(text)
    variants = {key: group for key, group in groups.items() if len(group) > 1}
    case_may_matter = len(groups) == 1 or any(map(is_genotype, variants))
    merge = options.merge_case.get(name, not case_may_matter)
    level_of = {text: group[0] if merge else text for group in groups.values() for text in group}

    rank = {text: position for position, text in enumerate(order)}
    levels = sorted(
        set(level_of.values()), key=lambda text: (rank.get(text, len(order)), natural_key(text))
    )
    code_of = {level: code for code, level in enumerate(levels)}
    codes = np.array([code_of[level_of[text]] for text in texts], np.int32)
    column = CategoryColumn(
        name=name,
        codes=spellings.spread(codes, np.full(row_count, -1, np.int32)),
        levels=tuple(levels),
    )
    if not variants or name in options.merge_case:
        return column, []
    return column, [_case_notice(name, list(variants.values()), merge, options)]


def _style(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


def check_level_count(name: str, count: int) -> None:
    if count > MOST_LEVELS:
        raise UserError(
            f"{quoted(name)} has {count:,} different values, and a category can have at most "
            f"{MOST_LEVELS:,}. Keep it as numbers or as text.",
            code="too-large",
        )


def _case_notice(
    name: str, variants: list[list[str]], merged: bool, options: ReadOptions
) -> Notice:
    examples = "; ".join(listed(map(quoted, group)) for group in variants[:3])
    examples += "; and others" if variants[3:] else ""
    label = "Keep them apart" if merged else "Merge them"
    undo = (reread(label, merge_case={**options.merge_case, name: not merged}),)
    if merged:
        message = f"In {quoted(name)}, spellings of the same word were merged: {examples}."
        return Notice("merged-spellings", message, undo, "info")
    message = (
        f"In {quoted(name)}, {examples} differ only in their capitals. They were kept as separate "
        "groups, as genotypes must be. If they mean the same, merge them."
    )
    return Notice("case-matters", message, undo)
