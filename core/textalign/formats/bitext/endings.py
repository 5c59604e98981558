"""Which of this folder's readers takes each file ending."""

from textalign.formats.bitext.tmx_reader import read_tmx
from textalign.formats.bitext.xliff import read_xliff
from textalign.formats.reading import Reader

READERS: dict[str, Reader] = {
    ".tmx": read_tmx,
    # After the standard endings, those of Trados, memoQ, Phrase and Wordfast.
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf"], read_xliff),
}
