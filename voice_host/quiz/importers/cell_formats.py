"""What a spreadsheet's cell shows: 71% for 0.71."""

import datetime
import re
from decimal import ROUND_HALF_UP, localcontext
from fractions import Fraction

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_DATE_FIELDS = {"yyyy": "%Y", "yy": "%Y", "mmmm": "%B", "mmm": "%b", "dddd": "%A", "ddd": "%a", "dd": "%d"}


def plain(value: object) -> str:
    # Fifteen digits is what a spreadsheet keeps: 0.1 + 0.2 shows as 0.3.
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value)


def shown(value: object, code: str) -> str:
    """`code` is the cell's number format."""
    if value is None or isinstance(value, str | bool) or code.lower() in ("general", "@"):
        return "" if value is None else plain(value)
    code = code.split(";")[0]
    if isinstance(value, int | float):
        return _number(value, code)
    fields = re.sub(_LITERAL, "", code).lower()
    if isinstance(value, datetime.datetime) and re.search("[dy]|mmm", fields):
        day, h, rest = code.lower().partition("h")
        if "h" in fields:
            return f"{shown(value, day.strip())} {shown(value.time(), h + rest)}".strip()
        return _date(value, code.lower(), fields)
    if isinstance(value, datetime.timedelta) and "[h" in code:
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in fields else "")
    if isinstance(value, datetime.time | datetime.datetime):
        hour = (value.hour % 12 or 12) if "am/pm" in fields else value.hour
        parts = {"h": str(hour), "m": f"{value.minute:02}", "s": f"{value.second:02}"}
        clock = ":".join(text for field, text in parts.items() if field in fields)
        return clock + (value.strftime(" %p") if "am/pm" in fields else "")
    return plain(value)


def _date(value: datetime.datetime, code: str, fields: str) -> str:
    if "mmm" not in fields and {"d", "m", "y"} <= set(fields):
        return value.date().isoformat()  # 09/11/1989 would lose which is the month.

    def field(found: re.Match[str]) -> str:
        others = {"d": str(value.day), "m": str(value.month), "mm": f"{value.month:02}"}
        if found[0] in _DATE_FIELDS:
            return value.strftime(_DATE_FIELDS[found[0]])
        return others.get(found[0]) or _literal(found[0])

    return re.sub(rf"{_LITERAL}|y+|m+|d+", field, code)


def _literal(code: str) -> str:
    """Quoted text and a currency's sign are shown; colours, locales and padding are not."""
    if code[0] == "[":
        return code[2:-1].partition("-")[0] if code[1] == "$" else ""
    return code.strip('"') if code[0] == '"' else code[1:] if code[0] == "\\" else ""


def _number(value: float, code: str) -> str:
    from babel.numbers import format_decimal

    def part(found: re.Match[str]) -> str:
        digits = found[1]
        if not digits:
            return _literal(found[0])
        if "/" in digits:
            below = digits.partition("/")[2]
            exact = Fraction(abs(value)).limit_denominator(10 ** len(below) - 1)
            whole, rest = divmod(exact, 1) if " " in digits else (0, exact)
            return " ".join(str(each) for each in (whole, rest) if each) or "0"
        if digits == "General":
            return plain(abs(value))
        scaled = abs(value) / 1000 ** (len(digits) - len(digits.rstrip(",")))
        with localcontext(rounding=ROUND_HALF_UP):
            return format_decimal(plain(scaled), digits.rstrip(",").replace("?", "#"), locale="en")

    number = r"General|(?:[#0]+ )?[?#]+/[?#\d]+|[#0?][#0?,.]*(?:E\+0+)?(?: ?%)?"
    return ("-" if value < 0 else "") + re.sub(rf"{_LITERAL}|({number})", part, code).strip()
