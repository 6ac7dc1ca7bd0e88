"""Which row names the columns, and what a second header row adds to the names."""

import re
from collections import Counter
from collections.abc import Sequence

from logit_desktop.data.cells.missing import DASHES
from logit_desktop.data.layout.profile import Profile, Row, is_value, is_word
from logit_desktop.data.names import default_name, distinct_names, tidy_name
from logit_desktop.data.options import ReadOptions, reread
from logit_desktop.messages import UserError, listed, quoted

MOSTLY = 0.75
UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|%|°.?|\w{1,5}/[\w/²³. ]{1,12}"
    r"|(?:[kcmnµμu]|mc)?(?:g|l|m|mol|s)|mm ?hg|bpm|kpa|iu"
    r"|(?:year|yr|month|week|day|hour|min|minute|point|unit)s?|[yhn]"
)


def find_header(profile: Profile, lines: Sequence[int]) -> tuple[int | None, int]:
    """The header's place in the sample, if there is one, and the place of the row after it."""
    rows = profile.sample

    def starts_data(row: Row) -> bool:
        is_caption = next(filter(None, row), "").endswith(":")
        return profile.coverage(row) >= MOSTLY and not is_caption and profile.resembles_data(row)

    first_data = next((at for at, row in enumerate(rows) if starts_data(row)), len(rows))
    # Without a row that is plainly data, only the upper half can hold the header.
    above = rows[: first_data if first_data < len(rows) else len(rows) // 2 + 1]
    names = [len(set(row) - {""}) * (not profile.resembles_data(row)) for row in above]
    candidates = [
        at
        for at, row in enumerate(above)
        if names[at] >= max(MOSTLY * max(names), 1) and profile.coverage(row) >= 0.5
    ]
    if not candidates:
        return None, next((at for at, row in enumerate(above) if profile.has_data(row)), len(above))
    header = candidates[0]
    for at in candidates[1:]:
        # In a narrow table a title is as wide as the header. A blank line or a date betrays it.
        set_apart = lines[at] > lines[at - 1] + 1 or any(map(is_value, rows[header]))
        if set_apart and profile.words_for_values(rows[at]) and not profile.has_data(rows[at]):
            header = at
    return header, header + 1


def is_second_header(profile: Profile, header: Row, row: Row) -> bool:
    """Whether the row under the header holds units, descriptions or the names within groups."""
    # A name that is merged down over both header rows appears in each.
    row = [cell if cell != name else "" for cell, name in zip(row, header, strict=True)]
    if all(cell.strip("()[]") in DASHES for cell in row if cell) and not all(row):
        return True  # units, of which there are none
    if profile.has_data(row):
        return False
    # A first patient who "refused" everything has words for numbers too, so more is asked.
    units = sum(bool(UNIT.fullmatch(row[position])) for position in profile.valued)
    words = profile.words_for_values(row)
    names_parts = any(is_word(cell) and not name for cell, name in zip(row, header, strict=True))
    describes = words > 1 and len({cell for cell in row if " " in cell}) > MOSTLY * len(
        profile.used
    )
    return 2 * units >= max(words, 1) or (words > 0 and names_parts) or describes


def joined_names(upper: Row, lower: Row) -> Row:
    """Names from a row of groups over a row of their parts: "pressure systolic"."""
    names, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or group
        names.append(f"{group} {below}".strip() if below and below != above else above)
    return names


def column_names(written: Sequence[str], options: ReadOptions) -> list[str]:
    names = [tidy_name(name) or default_name(position) for position, name in enumerate(written)]
    repeated = [name for name, count in Counter(names).items() if count > 1]
    if repeated and not options.number_repeated_names:
        places = [str(at + 1) for at, name in enumerate(names) if name == repeated[0]]
        others = f" The same goes for {listed(map(quoted, repeated[1:]))}." if repeated[1:] else ""
        raise UserError(
            f"Columns {listed(places)} have the same name, {quoted(repeated[0])}, so it is not "
            f"clear which is meant.{others} Rename them in the file, or have them numbered.",
            reread("Number the repeated names", number_repeated_names=True),
            code="ambiguous",
        )
    return distinct_names(names)
