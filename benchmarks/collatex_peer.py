"""Collate with CollateX. `collation.py` runs this in an environment that has it.

It reads sets of tokenised witnesses as JSON. For each it prints the processor time, and the
table as a row of token numbers for each witness, with -1 for a gap.
"""

import json
import sys
from time import process_time

from collatex import collate  # type: ignore[import-not-found]

for texts in json.load(sys.stdin):
    witnesses = [
        {"id": f"{number:03}", "tokens": [{"t": word, "k": k} for k, word in enumerate(words)]}
        for number, words in enumerate(texts)
    ]
    start = process_time()
    table = collate({"witnesses": witnesses}, output="table", segmentation=False)
    seconds = process_time() - start
    rows = [[cell[0].token_data["k"] if cell else -1 for cell in row.cells] for row in table.rows]
    print(json.dumps([seconds, rows]))
