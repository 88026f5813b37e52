"""What a spreadsheet's cell shows: 71% for 0.71."""

import re
from decimal import ROUND_HALF_UP, localcontext
from fractions import Fraction

from xlrd import xldate_as_datetime

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_LAST_DAY = 2_958_465


def shown(value: float, code: str, from_1904: bool = False) -> str:
    """`code` is the cell's number format. A date or a time is a count of days."""
    code = code.split(";")[0].replace("@", "General")
    if code.lower() in ("", "general"):
        return _plain(value)
    fields = re.sub(_LITERAL, "", code).lower()
    if not re.search("[dmyhs]", fields):
        return _number(value, code)
    return _moment(value, code.lower(), fields, from_1904) if 0 <= value <= _LAST_DAY else _plain(value)


def _plain(value: float) -> str:
    return f"{value:.15g}"  # What a spreadsheet keeps: 0.1 + 0.2 shows as 0.3.


def _moment(days: float, code: str, fields: str, from_1904: bool) -> str:
    at = xldate_as_datetime(days, from_1904)
    if "mmm" not in fields and {"d", "m", "y"} <= set(fields):  # 09/11/1989 would lose which is the month.
        code = "yyyy-mm-dd " + (code[code.index("h") :] if "h" in fields else "")
    code = re.sub(r"(h\]?\W{1,3})m+|(?<!\[)m+(?=\W{1,3}s)", r"\1n", code)  # Minutes, where m is no month.
    hour = (at.hour % 12 or 12) if "am/pm" in fields else at.hour
    parts = {"yyyy": at.year, "yy": at.year, "mmmm": f"{at:%B}", "mmm": f"{at:%b}", "mm": f"{at:%m}"}
    parts |= {"m": at.month, "dddd": f"{at:%A}", "ddd": f"{at:%a}", "dd": f"{at:%d}", "d": at.day}
    parts |= {"hh": hour, "h": hour, "n": f"{at:%M}", "ss": f"{at:%S}", "s": at.second, "am/pm": f"{at:%p}"}
    for unit, in_a_day in (("h", 24), ("m", 1440), ("s", 86400)):  # A length of time.
        parts[f"[{unit}]"] = parts[f"[{unit * 2}]"] = round(days * 86400) * in_a_day // 86400
    parts |= {f"ss.{'0' * digits}": f"{at:%S.%f}"[: 3 + digits] for digits in (1, 2, 3)}
    pieces = rf"{_LITERAL}|am/pm|ss\.0+|y+|m+|d+|h+|n|s+"
    return re.sub(pieces, lambda found: str(parts.get(found[0], _literal(found[0]))), code).strip()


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
            return _plain(abs(value))
        scaled = abs(value) / 1000 ** (len(digits) - len(digits.rstrip(",")))
        with localcontext(rounding=ROUND_HALF_UP):
            return format_decimal(_plain(scaled), digits.rstrip(",").replace("?", "#"), locale="en")

    number = r"General|(?:[#0]+ )?[?#]+/[?#\d]+|[#0?][#0?,.]*(?:E\+0+)?(?: ?%)?"
    return ("-" if value < 0 else "") + re.sub(rf"{_LITERAL}|({number})", part, code).strip()
