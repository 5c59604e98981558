import pytest

from textalign.text.kana import fold_kana
from textalign.text.normalise import normalise


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("てふてふ", "チョウチョウ"),
        ("けふ", "きょう"),
        ("ゐる", "いる"),
        ("こゑ", "こえ"),
        ("思ひ出", "思い出"),
        ("やうに", "ように"),
        ("さうでせう", "そうでしょう"),
        ("ありませう", "ありましょう"),
        ("言つた", "言った"),
        ("くわし", "かし"),
        ("うつくしう", "うつくしゅう"),
        ("みづ", "みず"),
        ("こゝろ", "こころ"),
        ("たゞ", "ただ"),
        ("人々", "人人"),
        ("いろ／＼", "いろいろ"),
        ("しみ／″＼", "しみじみ"),
    ],
)
def test_spellings_of_one_word_fold_alike(old, new):
    assert fold_kana(old) == fold_kana(normalise(old)) == fold_kana(new)


def test_different_words_stay_different():
    words = ["かき", "かぎ", "きく", "あめ", "雨", "rain"]
    assert len({fold_kana(word) for word in words}) == len(words)
