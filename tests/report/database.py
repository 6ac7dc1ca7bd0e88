"""Scoring rows with a model's SQL, in SQLite."""

import sqlite3
from contextlib import closing

from logit_desktop.report.sql import sql_text


def scored_in_sqlite(model, rows, column_type=""):
    """What the query adds to each row. With no type, SQLite keeps each value as it is given."""
    names = list(rows[0])
    columns = ", ".join('"{}" {}'.format(name.replace('"', '""'), column_type) for name in names)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE your_table ({columns})")
        database.executemany(
            f"INSERT INTO your_table VALUES ({', '.join('?' * len(names))})",
            [[row[name] for name in names] for row in rows],
        )
        cursor = database.execute(sql_text(model))
        added = [column[0] for column in cursor.description[len(names) :]]
        return [dict(zip(added, row[len(names) :], strict=True)) for row in cursor]
