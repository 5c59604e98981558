"""The words that correspond in two versions of a sentence, within a language or across two."""

from textalign.model.documents import Draft
from textalign.model.word_alignment import WordPath
from textalign.operations.aligning import same_language
from textalign.text.language import primary


def can_link(a: Draft, b: Draft) -> bool:
    """Whether a word without a link says something. Other languages share only a few spellings."""
    return same_language(a, b) or _has_dictionary(a.language, b.language)


def word_links(a: str, b: str, a_language: str, b_language: str) -> WordPath:
    """A column for each link and for each word without one. It loads no model.

    Between Japanese and English the links can cross. They come in the order of `a`, followed by
    the unlinked words of `b`, and grammar words without a link are left out.
    """
    if _has_dictionary(a_language, b_language):
        from textalign.sentences.word_links import dictionary_links

        if primary(a_language) == "ja":
            return dictionary_links(a, b, japanese_first=True)
        return dictionary_links(b, a, japanese_first=False)

    from textalign.words.pairwise.links import link_words

    return link_words(a, b, a_language, b_language)


def _has_dictionary(a_language: str, b_language: str) -> bool:
    return {primary(a_language), primary(b_language)} == {"ja", "en"}
