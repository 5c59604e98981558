"""What the heading and the colophon of an Aozora Bunko file say about the work."""

import re

_ROLES = {
    "translator": r"(?:改|共|編|翻|抄|意|現代語)?[訳譯](?:[註注補述編]|・編|詩集)?|やく",
    "editor": r"(?:[・]?(?:校訂|校[註注閲]|[註注]釈|編[纂輯集]?|監修|刪定))+|(?<=....)補",
    "illustrator": r"(?<=[ 　])(?:え|絵|画)",
    "author": r"著|編[撰著]|(?<=[ 　])(?:さく|ぶん|作|文)",
}
_ANY_ROLE = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())
_CREDIT = re.compile(rf"(?P<name>.{{2,80}}?)[ 　]*(?:{_ANY_ROLE})")
_LATIN_NAMES = re.compile(r"(?<=[訳編])　[ -~]+$|(?<=　え)　[ -~]+$")
_IN_ENGLISH = re.compile(r"(?:Translated|Retold) by (.+)")
# A work with no known author ends its heading with a subtitle, or with its original title.
_NO_NAME = re.compile(r"^―|[第の].{0,3}巻$|巻之|目次|^詩集|^[^a-z\x80-\U0010ffff]{12,}$")
# The lines that go on with a field are indented.
_FIELD = re.compile(r"^([^\s：:「※]{2,8})(?:[：:]|(?=「))(.*(?:\n[ 　]+\S.*)*)", re.M)
_DATE = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:（[^（）\n]{1,12}）)?年(?:\d+月)?(?:\d+日)?")
_LICENCE = re.compile(
    r"(クリエイティブ・コモンズ[^\n]{0,80}?表示[^「」（\n。]{0,60}?)(?:」|・?ライセンスで)(?:（(http[^）\s]{0,200})）)?"
)
_NO_LICENCE = "none stated; see Aozora Bunko's card for the work"


def credits_of(lines: list[str]) -> dict[str, str]:
    """From the lines below the title: any subtitles, the author, then those with other roles."""
    names: dict[str, list[str]] = {role: [] for role in _ROLES}
    lines = list(lines)
    while lines and not names["author"]:
        line = _IN_ENGLISH.sub(r"\1訳", lines[-1])
        if _NO_NAME.search(line):
            break
        lines.pop()
        credits = [_CREDIT.fullmatch(part) for part in _LATIN_NAMES.sub("", line).split("／")]
        for credit in credits if all(credits) else [None]:
            role, name = (str(credit.lastgroup), credit["name"]) if credit else ("author", line)
            names[role].insert(0, name)
    found = {role: "、".join(names[role]) for role in ("author", *_ROLES)}
    return _given(found | {"subtitle": " / ".join(lines)})


def provenance_of(colophon: str) -> dict[str, str]:
    """The edition that was typed, where the work first appeared, and the licence."""
    if not colophon:
        return {}
    fields: dict[str, str] = {}
    for name, value in _FIELD.findall(colophon):
        fields.setdefault(name, value.strip())

    def field(*names: str) -> str:
        return next((fields[name] for name in names if name in fields), "")

    edition = field("底本", "翻訳の底本", "底本・初出", "定本")
    first = field("初出", "底本・初出")
    edition_date, first_date = _DATE.search(edition), _DATE.search(first)
    found = {
        "translator": field("翻訳者", "翻訳").partition("\n")[0],
        "edition": edition.partition("\n")[0],
        "edition_date": edition_date[0] if edition_date and "底本" in fields else "",
        "parent_edition": field("底本の親本", "親本").partition("\n")[0],
        "first_published": first.partition("\n")[0],
        "first_published_date": first_date[0] if first_date else "",
        "year": first_date[1] if first_date else "",
        "licence": _NO_LICENCE,
    }
    if licence := _LICENCE.search(colophon):
        found["licence"] = " ".join(filter(None, licence.groups())).replace("「", " ")
    return _given(found)


def _given(fields: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in fields.items() if value}
