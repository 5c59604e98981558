"""Which of this folder's readers takes each file ending."""

from textalign.formats.bitext.tmx import read_tmx
from textalign.formats.reading import Reader

READERS: dict[str, Reader] = {
    ".tmx": read_tmx,
}
