"""Which of this folder's readers takes each file ending."""

from textalign.formats.reading import Reader
from textalign.formats.tables.delimited import read_delimited
from textalign.formats.tables.json_records import read_json
from textalign.formats.tables.xlsx import read_xlsx

READERS: dict[str, Reader] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], read_json),
    **dict.fromkeys([".xlsx", ".xlsm"], read_xlsx),
}
