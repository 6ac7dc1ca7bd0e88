"""The table that the sample project of version 1 began as: R's births, in need of every edit."""

from tests.reference import columns_of


def untidy_births():
    births = {name: [*cells, cells[0]] for name, cells in columns_of("birthwt").items()}
    rows = range(len(births["low"]))
    births["age"][0] = "91"
    births["race"] = [level.replace("other", "oth.") for level in births["race"]]
    births["weight"] = births.pop("lwt")
    return births | {
        "id": [f"B-{row:03}" for row in rows],
        "born": ["soon" if row == 5 else f"2019-03-{1 + row % 28:02}" for row in rows],
        "crp": ["<0.5" if row == 7 else str(1 + row % 17 / 4) for row in rows],
        "hb": ["low" if row == 8 else "999" if row == 9 else str(9 + row % 13 / 2) for row in rows],
        "room": [str(1 + row % 3) for row in rows],
    }
