import os

# The tests read English, whatever the developer's locale and settings are. This comes before the
# imports, which choose the language, and it holds for the programs that the tests start too.
os.environ.pop("TEXTALIGN_LANG", None)
os.environ.update(LANGUAGE="en", TEXTALIGN_SETTINGS=os.devnull)

import pytest
from click.testing import CliRunner
from hypothesis import settings

from alignments import store_documents, store_run
from textalign import wording
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign_tui.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["TEXTALIGN_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    wording.set_language("en")


@pytest.fixture(scope="session")
def small_model():
    """The smallest real model that knows Japanese."""
    return "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.fixture
def corpus(tmp_path):
    with Corpus(tmp_path / "corpus.db", create=True) as corpus:
        yield corpus


@pytest.fixture
def bench(corpus):
    """The review of a run of six rows: 1:1, 1:1, 2:1, 0:1, 1:1 and 2:2."""
    return Workbench(corpus, store_run(corpus, store_documents(corpus)), "default")


@pytest.fixture
def cli():
    """Runs a command, checks its exit status, and returns click's result."""

    def run(*arguments, status=0, input=None):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(main, words, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
