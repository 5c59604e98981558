"""Numbers and dates as a spreadsheet displays them, by the format codes of ECMA-376 §18.8."""

import calendar
import operator
import re
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite

GENERAL = "General"

# A workbook gives these by number alone. 14 and 22 follow the computer's region, so they are shown
# in ISO order. 27-36 and 50-58 are as in Japanese Excel.
BUILT_IN = {
    number: code
    for code, numbers in {
        "0": [1],
        "0.00": [2],
        "#,##0": [3],
        "#,##0.00": [4],
        "0%": [9],
        "0.00%": [10],
        "0.00E+00": [11],
        "# ?/?": [12],
        "# ??/??": [13],
        "yyyy-mm-dd": [14],
        "d-mmm-yy": [15],
        "d-mmm": [16],
        "mmm-yy": [17],
        "h:mm AM/PM": [18],
        "h:mm:ss AM/PM": [19],
        "h:mm": [20],
        "h:mm:ss": [21],
        "yyyy-mm-dd h:mm": [22],
        "ge.m.d": [27, 36, 50, 57],
        "ggge年m月d日": [28, 29, 51, 54, 58],
        "m/d/yy": [30],
        "yyyy年m月d日": [31],
        "h時mm分": [32],
        "h時mm分ss秒": [33],
        "yyyy年m月": [34, 52, 55],
        "m月d日": [35, 53, 56],
        "#,##0;(#,##0)": [37, 38],
        "#,##0.00;(#,##0.00)": [39, 40],
        "mm:ss": [45],
        "[h]:mm:ss": [46],
        "mm:ss.0": [47],
        "##0.0E+0": [48],
    }.items()
    for number in numbers
}

_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|g/標準|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|g+|e+|a{3,4}|.',
    re.I | re.S,
)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|g+|e+|a{3,4}|am/pm|a/p|\[(?:h+|m+|s+)\]", re.I)
# The long date and the time of the computer's region, whatever code comes after.
_REGIONAL = re.compile(r"\[\$-(?:(F800|x-sysdate)|F400|x-systime)\]", re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = dict(
    zip(
        ["<", "<=", "=", "<>", ">=", ">"],
        [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt],
        strict=True,
    )
)
_DIGITS = ("0", "#", "?")
_ERAS = [
    (date(2019, 5, 1), "R", "令和"),
    (date(1989, 1, 8), "H", "平成"),
    (date(1926, 12, 25), "S", "昭和"),
    (date(1912, 7, 30), "T", "大正"),
    (date(1868, 1, 1), "M", "明治"),
]
_LONGEST_CODE = 255
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)

Tokens = tuple[str, ...]


def displayed(value: float, code: str, *, from_1904: bool = False) -> str:
    """The value under a format code, without padding. A value that the code hides is shown."""
    tokens, signed = _section(value, _sections(code if isfinite(value) else GENERAL))
    try:
        if any(map(_DATE_PART.fullmatch, tokens)):
            shown = _date(value, tokens, from_1904)
        else:
            shown = "-" * (signed and value < 0) + _number(abs(value), tokens)
    except (ArithmeticError, ValueError):  # Such as a date after the year 9999.
        shown = ""
    return shown.strip() or _general(value)


def serial_of(written: str, *, from_1904: bool = False) -> float:
    """The number of days that stands for a date or a time of day in ISO 8601."""
    is_time = ":" in written[:4]
    moment = datetime.fromisoformat(f"1899-12-30T{written.lstrip('T')}" if is_time else written)
    days = (moment.replace(tzinfo=None) - datetime(1899, 12, 30)) / timedelta(days=1)
    return days - 1462 if from_1904 and not is_time else days - (1 < days < 61)


def _general(value: float) -> str:
    return f"{value:.15G}"


@lru_cache(maxsize=256)
def _sections(code: str) -> list[Tokens]:
    """The parts of a code that are for numbers: positive, negative and zero."""
    if regional := _REGIONAL.match(code):
        code = BUILT_IN[14 if regional[1] else 21]
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [tuple(tokens) for tokens in sections[:3] if "@" not in tokens] or [(GENERAL,)]


def _section(value: float, sections: list[Tokens]) -> tuple[Tokens, bool]:
    """The section that applies to the value, and whether a minus sign must be put before it."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, s)), None) for s in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return tokens, "-" not in map(_literal, tokens)
        return (GENERAL,), True
    if value < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _literal(token: str) -> str:
    """What a token shows if it stands for no part of the value."""
    if token.startswith("[$"):  # A currency and a locale: [$¥-411].
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):  # A colour, a condition or padding.
        return ""
    return token[1:] if token.startswith("\\") else token.strip('"')


def _number(value: float, tokens: Tokens) -> str:
    places = [i for i, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = ("general", "g/標準")
        return "".join(_general(value) if t.lower() in general else _literal(t) for t in tokens)
    if "/" in tokens[places[0] :] and (fraction := _fraction(value, "".join(tokens))):
        return fraction
    number = Decimal(_general(value)).scaleb(2 * tokens.count("%"))
    mark = next((i for i, token in enumerate(tokens) if token.lower() in ("e+", "e-")), None)
    if mark is None or not places[0] < mark < places[-1]:
        return _fixed(number, tokens)
    whole_places = sum(t in _DIGITS for t in tokens[: tokens.index(".") if "." in tokens else mark])
    exponent = number.adjusted() - number.adjusted() % max(whole_places, 1) if number else 0
    sign = "-" if exponent < 0 else "+" * tokens[mark].endswith("+")
    power = _fixed(Decimal(abs(exponent)), tokens[mark + 1 :])
    return f"{_fixed(number.scaleb(-exponent), tokens[:mark])}{tokens[mark][0]}{sign}{power}"


def _fixed(number: Decimal, tokens: Tokens) -> str:
    """A number set into digit placeholders, between which any text may stand: 000-0000."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = [i for i, token in enumerate(tokens) if token in _DIGITS]
    before, after = [i for i in places if i < point], [i for i in places if i > point]
    shown = list(map(_literal, tokens))
    grouped = False
    for i, token in enumerate(tokens):
        if token == "," and i and tokens[i - 1] in (*_DIGITS, ","):
            shown[i] = ""
            if before and i < before[-1]:
                grouped = True
            else:  # After the last digit, each comma divides by a thousand.
                number = number.scaleb(-3)
    rounded = _ROUNDING.quantize(number, Decimal(1).scaleb(-len(after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(sum(tokens[i] == "0" for i in before))
    digits = list(re.sub(r"\B(?=(\d{3})+$)", ",", whole) if grouped else whole)
    for i in reversed(before):
        shown[i] = digits.pop() if digits else ""
    if digits:  # More digits than placeholders.
        first = before[0] if before else min(point, len(shown) - 1)
        shown[first] = "".join(digits) + shown[first]
    for k, i in enumerate(after):
        shown[i] = decimals[k] if tokens[i] == "0" or decimals[k:].strip("0") else ""
    return "".join(shown)


def _fraction(value: float, code: str) -> str | None:
    if not (found := re.search(r"([0#?] +)?[0#?]+/([1-9]\d*|[0#?]+)", code)):
        return None
    whole = int(value) if found[1] else 0
    if found[2].strip("0#?"):
        below = int(found[2])
        above = round((value - whole) * below)
    else:
        nearest = Fraction(value - whole).limit_denominator(10 ** len(found[2]) - 1)
        above, below = nearest.as_integer_ratio()
    if found[1] and above in (0, below):
        return str(whole + above // below)
    return f"{whole or ''} {above}/{below}"


def _date(serial: float, tokens: Tokens, from_1904: bool) -> str:
    decimals = tokens.count("0")  # Of a second.
    seconds = round(serial * 86_400, decimals)
    # Excel counts a 29 February 1900, which never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    parts = {i: token.lower() for i, token in enumerate(tokens) if _DATE_PART.fullmatch(token)}
    letters = ["", *(part.lstrip("[")[0] for part in parts.values()), ""]
    twelve_hours = any("/" in part for part in parts.values())
    fraction = iter(f"{moment.microsecond:06}".ljust(decimals, "0"))
    shown = [next(fraction) if token == "0" else _literal(token) for token in tokens]
    for k, (i, part) in enumerate(parts.items()):
        if part.startswith("["):
            elapsed = int(seconds) // {"h": 3600, "m": 60, "s": 1}[part[1]]
            shown[i] = str(elapsed).zfill(len(part) - 2)
        elif "/" in part:
            shown[i] = tokens[i].split("/")[moment.hour >= 12]
        elif part in ("m", "mm") and (letters[k] == "h" or letters[k + 2] == "s"):
            shown[i] = str(moment.minute).zfill(len(part))
        elif part.startswith("h") and twelve_hours:
            shown[i] = str(moment.hour % 12 or 12).zfill(len(part))
        else:
            shown[i] = _date_part(moment, part)
    return "".join(shown)


def _date_part(moment: datetime, part: str) -> str:
    letter, size = part[0], len(part)
    if letter == "y":
        return str(moment.year)[-2 if size < 3 else 0 :]
    if letter in "ge":
        start, initial, era = next((e for e in _ERAS if e[0] <= moment.date()), _ERAS[-1])
        year = str(moment.year - start.year + 1).zfill(size)
        return year if letter == "e" else (initial, era[0], era)[min(size, 3) - 1]
    if letter == "a":
        return "月火水木金土日"[moment.weekday()] + "曜日" * (size == 4)
    if letter in "md" and size > 2:
        month, day = calendar.month_name[moment.month], calendar.day_name[moment.weekday()]
        return (month if letter == "m" else day)[: {3: 3, 5: 1}.get(size)]
    number = {"m": moment.month, "d": moment.day, "h": moment.hour, "s": moment.second}[letter]
    return str(number).zfill(min(size, 2))
