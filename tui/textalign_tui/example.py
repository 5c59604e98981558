"""The example corpus."""

from pathlib import Path

from textalign.operations.opening import copy_corpus

_NAME = "corpus.db.example"


def copy_example(destination: Path) -> None:
    here = Path(__file__).parent
    # The wheel holds it in the package. An editable install finds it at the top of the checkout.
    source = here / _NAME if (here / _NAME).exists() else here.parents[1] / _NAME
    copy_corpus(source, destination)
