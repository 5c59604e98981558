"""Build corpus.db.example from the texts in example/. Downloads the models if need be."""

from pathlib import Path
from tempfile import TemporaryDirectory

from textalign.operations.aligning import align_documents
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.operations.scanning import scan_corpus
from textalign.sentences.options import AlignOptions
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, load_documents
from textalign.words.options import ScanOptions
from textalign_tui.cli.common import progress_bar

ROOT = Path(__file__).parents[1]


def build(corpus: Corpus) -> None:
    with progress_bar() as progress:
        for name, options in (
            ("tale", ImportOptions(collection="tale")),
            ("lyrics", ImportOptions(collection="lyrics", split="line")),
        ):
            sources = read_sources([ROOT / "example" / f"{name}.jsonl"], options, progress)
            store_sources(corpus, sources, options, progress)
        english, plain, polite = load_documents(corpus, document_ids(corpus, "tale"))
        # The Library lists the newest run first, so the best ones to start with come last.
        scan_corpus(corpus, ScanOptions(collection="lyrics", method="paper", top=30), progress)
        paper = AlignOptions(method="dtw-merge", distance="jaccard")
        align_documents(corpus, plain, polite, paper, progress)
        align_documents(corpus, english, plain, AlignOptions(), progress)
        scan_corpus(corpus, ScanOptions(collection="lyrics", top=30), progress)
        align_documents(corpus, plain, polite, AlignOptions(), progress)


def main() -> None:
    example = ROOT / "corpus.db.example"
    with TemporaryDirectory() as folder, Corpus(Path(folder, "corpus.db"), create=True) as corpus:
        build(corpus)
        # The digests stand for paths on the machine that built it.
        corpus.db.execute("UPDATE documents SET source_digest = NULL")
        example.unlink(missing_ok=True)
        corpus.db.execute("VACUUM INTO ?", [str(example)])


if __name__ == "__main__":
    main()
