"""The example corpus."""

import shutil
from pathlib import Path

from textalign.formats.atomic import replacing

_NAME = "corpus.db.example"


def copy_example(destination: Path) -> None:
    here = Path(__file__).parent
    # The wheel holds it in the package. An editable install finds it at the top of the checkout.
    source = here / _NAME if (here / _NAME).exists() else here.parents[1] / _NAME
    with source.open("rb") as example, replacing(destination) as file:
        shutil.copyfileobj(example, file)
