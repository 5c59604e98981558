from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textalign.text.normalise import normalise
from textalign.text.tokens import tokenise


def written(text, language="und"):
    return [text[start:end] for start, end, _ in tokenise(text, language)]


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("猫が、広場を　歩いている♪", "und", "猫 が 広場 を 歩い て いる"),
        ("…ｶﾞﾗｽの㍍と Ｌｏｖｅ", "ja", "ｶﾞﾗｽ の ㍍ と Ｌｏｖｅ"),
        ("雨\0が\ud800降る\n雪", "ja", "雨 が 降る 雪"),
        ("東京大学", "ja-JP", "東京 大学"),
        ("我爱Python。", "zh", "我 爱 Python"),
        ("나는 학교에 간다.", "ko", "나는 학교에 간다"),
        ("“Don’t,” the ﬁne cafe\u0301—said", "en", "Don’t the ﬁne cafe\u0301 said"),
        ("हिन्दी भाषा", "hi", "हिन्दी भाषा"),
    ],
)
def test_words_are_spans_of_the_original(text, language, words):
    assert written(text, language) == words.split()


def test_lemmas_have_no_gloss_and_no_case():
    lemmas = [word.lemma for *_, word in tokenise("コーヒーを飲んだ LOVE")]
    assert lemmas == ["コーヒー", "を", "飲む", "た", "love"]


@given(
    st.text("かｶﾞ\u3099é\u0301ﬁ㍿…漢 \n\0a1각ᄀ\u1161ㅏ", max_size=12), st.sampled_from(["ja", "en"])
)
def test_every_word_lies_in_its_span(text, language):
    for start, end, word in tokenise(text, language, as_written=True):
        assert word.surface in normalise(text[start:end])


def test_a_line_too_long_for_mecab():
    assert written("雨が降る。" * 1000 + " " * 1_100_000 + "雪") == ["雨", "が", "降る"] * 1000 + [
        "雪"
    ]


def test_threads_do_not_corrupt_each_other():
    texts = ["雨が降る。" * 300, "猫は歩いた。" * 300] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tokenise, texts)) == list(map(tokenise, texts))
