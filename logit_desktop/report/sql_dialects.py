"""Where databases differ: in quoting, in types, and in what they take for a number."""

from dataclasses import dataclass
from enum import StrEnum

from logit_desktop.messages import UserError, listed, quoted


class Dialect(StrEnum):
    STANDARD = "standard"
    SQL_SERVER = "sql-server"
    MYSQL = "mysql"

    @property
    def databases(self) -> str:
        return syntax_of(self).databases


@dataclass(frozen=True)
class Syntax:
    """Standard SQL. In a template, {0} stands for a column."""

    databases: str = "SQLite or PostgreSQL"
    name_quotes: str = '""'
    double: str = "DOUBLE PRECISION"
    logarithm: str = "LN"
    # Without spaces around it, and compared letter by letter.
    as_text: str = "TRIM(CAST({0} AS VARCHAR))"
    # Keeps out text that the database would silently read as 0.
    number_check: str = ""
    # Keeps arithmetic in floating point, where a plain 0.5 would be a decimal of few digits.
    exponent: str = ""
    # Ends a subquery, which is then worked out once, and not afresh wherever its values are used.
    fence: tuple[str, ...] = ("LIMIT 1",)
    encoding: str = "utf-8"

    def name(self, text: str) -> str:
        opening, closing = self.name_quotes[0], self.name_quotes[1]
        return opening + _writable(text).replace(closing, 2 * closing) + closing

    def text(self, text: str) -> str:
        return "'" + _writable(text).replace("'", "''") + "'"

    def number(self, value: float) -> str:
        """Never a whole number to the database, which would then divide without a remainder."""
        text = repr(float(value))
        return text if "e" in text else text + self.exponent


class _SqlServer(Syntax):
    def text(self, text: str) -> str:
        return "N" + super().text(text)


class _MySql(Syntax):
    def text(self, text: str) -> str:
        # Whether a backslash escapes what follows depends on the server's settings.
        return f"_utf8mb4 X'{text.encode().hex()}'" if "\\" in text else super().text(text)


_SYNTAXES: dict[str, Syntax] = {
    Dialect.STANDARD: Syntax(),
    Dialect.SQL_SERVER: _SqlServer(
        databases="SQL Server",
        name_quotes="[]",
        double="FLOAT",
        logarithm="LOG",
        as_text="LTRIM(RTRIM(CAST({0} AS NVARCHAR(4000)))) COLLATE Latin1_General_BIN2",
        number_check="CAST({0} AS NVARCHAR(4000)) LIKE '%[0-9]%' AND ",
        exponent="e0",
        fence=(),
        # Without the mark, its tools read the file in the computer's own code page.
        encoding="utf-8-sig",
    ),
    Dialect.MYSQL: _MySql(
        databases="MySQL",
        name_quotes="``",
        double="DOUBLE",
        as_text="TRIM(CAST({0} AS CHAR CHARACTER SET utf8mb4)) COLLATE utf8mb4_bin",
        number_check="{0} REGEXP '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$' AND ",
        exponent="e0",
    ),
}


def syntax_of(dialect: str) -> Syntax:
    if dialect not in _SYNTAXES:
        raise UserError(f"{quoted(dialect)} is not one of {listed(map(quoted, Dialect))}.")
    return _SYNTAXES[dialect]


def comment(text: str) -> str:
    """On one line, since a line break would end it."""
    return "-- " + "".join(sign if sign.isprintable() else " " for sign in text)


def _writable(text: str) -> str:
    if "\0" in text:
        shown = quoted(text.replace("\0", "␀"))
        raise UserError(f"{shown} holds a null character, which SQL cannot. Rename it.")
    return text
