"""The date that a document's metadata gives, for putting texts in order."""

import re
import unicodedata
from typing import NamedTuple

from textalign.text.fields import Metadata, written_value

_FIELDS = ("date", "year", "first_published", "published", "日付", "年", "発表年", "発行年", "初出")
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
"""The year before each Japanese era's first."""
_YEAR = rf"(?<!\d)(\d{{4}}|\d{{3}}(?=年|$))(?!\d)|({'|'.join(_ERAS)})\s*(\d{{1,2}}|元)"
_DATE = re.compile(rf"(?:{_YEAR})(?:\(.{{,8}}\))?(?:[-/.年](\d\d?)(?!\d)(?:[-/.月](\d\d?))?)?")


class Date(NamedTuple):
    year: int
    month: int = 0
    day: int = 0


UNDATED = Date(10_000)
"""Comes after every date."""


def date_in(text: str) -> Date:
    """From `1921`, `1921-06-05`, `1921（大正10）年6月` or `大正10年`."""
    if not (found := _DATE.search(unicodedata.normalize("NFKC", text))):
        return UNDATED
    year, era, of_era, month, day = found.groups()
    number = int(year) if year else _ERAS[era] + int(of_era.replace("元", "1"))
    return Date(number, int(month or 0), int(day or 0))


def date_of(metadata: Metadata) -> Date:
    dates = (date_in(written_value(metadata, name)) for name in _FIELDS)
    return next((date for date in dates if date != UNDATED), UNDATED)
