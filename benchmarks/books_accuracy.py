"""How many sentences of a known text come back whole from PDF files and from subtitles.

    python benchmarks/books_accuracy.py DATA FOLDER

It typesets two works into FOLDER with LibreOffice, Chromium and pdfLaTeX, which must be on the
PATH. Files that are already there are used again. --errors prints the sentences that were missed.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from html import escape
from pathlib import Path

import pypdfium2

from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.model.documents import Draft
from textalign.progress import Progress
from textalign.text.split import sentences_of
from textalign.text.tokens import tokenise

WORKS = {"en": "dog-of-flanders/english.txt", "ja": "silver-blaze/mikami.txt"}
NOTES = {"en": "See page {} of the first edition.", "ja": "初版の{}頁を見よ。"}
ODF = {"office": "office", "text": "text", "style": "style", "fo": "xsl-fo-compatible"}
PLAIN_MARKS = str.maketrans("“”‘’—–", "\"\"''--")


def read(name: str, data: bytes) -> Draft:
    return read_file(File(name, data, ImportOptions(), Progress())).drafts[0]


def marked_up(work: Draft, ruby: str) -> list[str]:
    """Up to 150 paragraphs as XML. `ruby` is a template for a base and its reading."""
    text = work.text
    for (start, end), reading in reversed(work.structure.ruby):
        text = f"{text[:start]}\1{text[start:end]}\2{reading}\3{text[end:]}"
    lines = [escape(line, quote=False) for line in text.split("\n") if line.strip()][5:155]
    return [re.sub("\1(.*?)\2(.*?)\3", ruby, line) for line in lines]


def libreoffice(work: Draft, path: Path, vertical: bool, columns: int) -> list[str]:
    ruby = r"<text:ruby><text:ruby-base>\1</text:ruby-base><text:ruby-text>\2</text:ruby-text></text:ruby>"  # noqa: E501
    note = '<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="N">'
    note += f"{NOTES[work.language]}</text:p></text:note-body></text:note>"
    body = "".join(
        f'<text:p text:style-name="B">{line}{note.format(k) * (k % 9 == 2)}</text:p>'
        for k, line in enumerate(marked_up(work, ruby))
    )
    styles = "".join(
        f'<style:style style:name="{name}" style:family="paragraph"><style:paragraph-properties'
        f' fo:text-indent="{5 * (work.language == "en")}mm"/><style:text-properties fo:font-size='
        f'"{size}pt" style:font-size-asian="{size}pt" style:font-family-asian="IPAexMincho"'
        ' style:language-asian="ja" style:country-asian="JP"/></style:style>'
        for name, size in (("B", 11), ("N", 9))
    )
    names = (f'xmlns:{a}="urn:oasis:names:tc:opendocument:xmlns:{b}:1.0"' for a, b in ODF.items())
    path.with_suffix(".fodt").write_text(
        f"""<?xml version="1.0"?><office:document {" ".join(names)} office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>{styles}
        </office:styles><office:automatic-styles><style:page-layout style:name="L">
        <style:page-layout-properties fo:page-width="148mm" fo:page-height="210mm" fo:margin="15mm"
        style:writing-mode="{"tb-rl" if vertical else "lr-tb"}"><style:columns fo:column-gap="7mm"
        fo:column-count="{columns}"/></style:page-layout-properties><style:header-style>
        <style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
        <style:footer-style><style:header-footer-properties fo:margin-top="5mm"/>
        </style:footer-style></style:page-layout></office:automatic-styles><office:master-styles>
        <style:master-page style:name="Standard" style:page-layout-name="L"><style:header>
        <text:p text:style-name="B">{work.title}</text:p></style:header><style:footer>
        <text:p text:style-name="B"><text:page-number text:select-page="current"/></text:p>
        </style:footer></style:master-page></office:master-styles><office:body><office:text>{body}
        </office:text></office:body></office:document>""",
        "utf-8",
    )
    return ["soffice", "--headless", "--convert-to", "pdf", f"{path.stem}.fodt"]


def chromium(work: Draft, path: Path, vertical: bool, columns: int) -> list[str]:
    path.with_suffix(".html").write_text(
        f"<meta charset=utf-8><title>{work.title}</title><style>@page {{size: A5; margin: 20mm}}"
        f" html {{font: 10pt/1.8 serif; writing-mode: {'vertical-rl' if vertical else 'initial'}}}"
        f" p {{margin: 0; text-indent: {int(work.language == 'en')}em; overflow-wrap: anywhere}}"
        f" div {{columns: {columns if columns > 1 else 'auto'}}}</style><div><p>"
        + "<p>".join(marked_up(work, r"<ruby>\1<rt>\2</rt></ruby>")),
        "utf-8",
    )
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = [f"--disable-{each}" for each in quiet] + ["--no-sandbox"] * (os.geteuid() == 0)
    flags += ["--headless", "--no-first-run", "--user-data-dir=profile"]
    return ["chromium", *flags, f"--print-to-pdf={path.name}", f"{path.stem}.html"]


def latex(work: Draft, path: Path, vertical: bool, columns: int) -> list[str]:
    body = "\n\n".join(
        re.sub("([&$%#_])", r"\\\1", line) + rf"\footnote{{{NOTES['en'].format(k)}}}" * (k % 9 == 2)
        for k, line in enumerate(marked_up(work, ""))
    )
    path.with_suffix(".tex").write_text(
        rf"\documentclass[{'twocolumn' * (columns > 1)}]{{article}}\pagestyle{{myheadings}}"
        rf"\markright{{{work.title}}}\begin{{document}}{body}\end{{document}}",
        "utf-8",
    )
    return ["pdflatex", "-interaction=batchmode", f"{path.stem}.tex"]


def sentences(text: str, language: str) -> list[str]:
    return [span.of(text) for span in sentences_of(Draft(title="", text=text, language=language))]


def share(truth: list[str], found: list[str]) -> str:
    """White space, hyphens and the shapes of quotation marks are not compared."""
    right, got = (
        Counter(re.sub(r"[\s-]", "", sentence.translate(PLAIN_MARKS)) for sentence in side)
        for side in (truth, found)
    )
    if "--errors" in sys.argv:
        print(*list(right - got)[:6], "<- missed, extra ->", *list(got - right)[:8], sep="\n   ")
    return f"{(right & got).total() / right.total():.3f}"


def subtitles(truth: list[str], language: str) -> list[str]:
    """Cues, with lines of about 13 or 37 characters, broken between phrases, two to a cue."""
    cues = []
    for sentence in truth:
        words = tokenise(sentence, language)
        starts = [
            start
            for (start, _, word), (_, _, before) in zip(words[1:], words, strict=False)
            if (before.grammatical and not word.grammatical) or sentence[start - 1] in " 、"
        ]
        lines, first = [], 0
        for start in starts:
            if start - first >= (11 if language == "ja" else 34):
                lines.append(sentence[first:start].strip())
                first = start
        lines.append(sentence[first:])
        cues += ["\n".join(lines[k : k + 2]) for k in range(0, len(lines), 2)]
    return cues


def main(data: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    print("file", "sentences", "ours", "plain extraction", sep="\t")
    for language, name in WORKS.items():
        work = read(name, (data / "translations" / name).read_bytes())
        truth = sentences("\n".join(marked_up(work, r"\1")).replace("&amp;", "&"), language)
        for producer in (libreoffice, chromium, latex)[: 3 if language == "en" else 2]:
            for vertical, columns in [(False, 1), (False, 2), (True, 1)][: 2 + (language == "ja")]:
                layout = "vertical" if vertical else columns
                path = folder / f"{language}-{producer.__name__}-{layout}.pdf"
                if not path.exists():
                    command = producer(work, path, vertical, columns)
                    subprocess.run(command, cwd=folder, capture_output=True, check=False)
                ours = read(path.name, path.read_bytes()).text
                pages = (
                    page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)
                )
                plain = re.sub("\ufffe", "", " ".join(" ".join(pages).split()))
                shares = (share(truth, sentences(text, language)) for text in (ours, plain))
                print(path.name, len(truth), *shares, sep="\t")
        bare = [re.sub("[。「」]", "", sentence).replace("、", " ") for sentence in truth]
        for label, whole in [("srt", truth), ("srt, no stops", bare)][: 1 + (language == "ja")]:
            cues = subtitles(whole, language)
            clocks = [
                f"{k // 3600:02}:{k // 60 % 60:02}:{k % 60:02},000" for k in range(len(cues) + 1)
            ]
            srt = "".join(
                f"1\n{clocks[k]} --> {clocks[k + 1]}\n{c}\n\n" for k, c in enumerate(cues)
            )
            texts = (read("a.srt", srt.encode()).text, "\n".join(cues))
            shares = (share(whole, sentences(text, language)) for text in texts)
            print(f"{language} {label}", len(whole), *shares, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
