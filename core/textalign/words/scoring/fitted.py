"""The numbers that `scripts/fit_passages.py` fits."""

import json
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("fitted.json")
FITTED: dict[str, Any] = json.loads(FILE.read_text(encoding="utf-8"))
