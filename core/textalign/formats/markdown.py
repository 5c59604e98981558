"""Markdown, which is rendered as HTML and then read as a web page is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING

from textalign.formats.books.endings import READERS
from textalign.formats.reading import Contents, File, Unreadable
from textalign.wording import tr, translatable

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(
    r"--- *\n((?:[\w-]+:(?: .*)?\n)(?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*+)--- *\n"
)
_FIELD = re.compile(r"""^([\w-]+): +(["']?)(.*\S)\2 *$""", re.M)
_FULL_STOP = re.compile(r"[.!?](?!\w)|[。．！？]")
# Markdown takes <I am here> and <name> for HTML, which would hide them.
_HTML = re.compile(
    r"</?(?:a|abbr|b|big|blockquote|br|center|cite|code|d[dlt]|del|details|div|em|figure"
    r"|figcaption|font|h[1-6r]|i|img|ins|kbd|li|mark|[ou]l|p|pre|q|r[bpt]|ruby|s|script|section"
    r"|small|span|strong|style|su[bp]|summary|t[dhr]|table|tbody|thead|u)(?:\s*/?>|\s+[\w-]+=)",
    re.I,
)
# Emphasis next to Japanese punctuation, as in **「雨」**だ, is not emphasis in CommonMark.
_UNPARSED_STRONG = re.compile(r"\*\*(?=[^\s*])([^*]+)(?<=\S)\*\*")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_DEEPEST = 100


def read_markdown(file: File, text: str) -> Contents:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    contents = Contents("Markdown")
    fields = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        fields = {name.lower(): value for name, _, value in _FIELD.findall(front[1])}
        contents.leave_out(translatable("front matter"), _FIELD.sub("", front[1]))
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    definitions: dict[str, dict[str, dict[str, str]]] = {}
    tokens = list(_body(parser.parse(text, definitions), file, contents))
    for label, link in definitions.get("references", {}).items():
        contents.leave_out(translatable("link addresses"), label + link["href"] + link["title"])
    html = "<body>" + parser.renderer.render(tokens, parser.options, definitions)
    page = File(file.name, html.encode(), replace(file.options, encoding="utf-8"), file.progress)
    contents.extend(READERS[".html"](page))
    title = fields.pop("title", file.title)
    contents.drafts = [replace(draft, title=title, metadata=fields) for draft in contents.drafts]
    return contents


def _body(tokens: list["Token"], file: File, contents: Contents) -> Iterator["Token"]:
    """The blocks without the footnotes, each made ready to render."""
    in_footnotes = 0
    for token in tokens:
        if token.level >= _DEEPEST - 1:
            raise Unreadable(tr("nested deeper than the limit of {n:,} levels", n=_DEEPEST))
        if token.type.startswith("footnote_reference"):
            in_footnotes += token.nesting
            contents.leave_out(translatable("footnotes"), token.meta.get("label", ""))
        elif in_footnotes:
            contents.leave_out(translatable("footnotes"), token.content)
        else:
            _drop_comments(token, contents)
            if token.type == "html_block" and not _HTML.match(token.content.lstrip()):
                token.content = f"<pre>{escape(token.content.rstrip())}</pre>"
            if token.type == "fence":
                contents.leave_out(translatable("languages of code blocks"), token.info)
            # A stanza with no full stops keeps its lines, which Markdown would run together.
            keeps_lines = file.options.split == "line" or not _FULL_STOP.search(token.content)
            token.children = list(_inline(token.children or [], contents, keeps_lines))
            yield token


def _drop_comments(token: "Token", contents: Contents) -> None:
    if token.type.startswith("html") and "-->" in token.content:
        contents.leave_out(translatable("comments"), "".join(_COMMENT.findall(token.content)))
        token.content = _COMMENT.sub("", token.content)


def _inline(tokens: list["Token"], contents: Contents, keeps_lines: bool) -> Iterator["Token"]:
    for token in tokens:
        _drop_comments(token, contents)
        addresses = (str(token.attrs.get(name, "")) for name in ("href", "src", "title"))
        contents.leave_out(translatable("link addresses"), "".join(addresses))
        if token.type == "image":
            contents.leave_out(translatable("descriptions of images"), token.content)
        elif token.type == "footnote_ref":
            contents.leave_out(translatable("footnotes"), token.meta["label"])
        elif token.type == "softbreak" and keeps_lines:
            yield token.copy(type="hardbreak")
        elif token.type == "html_inline" and not _HTML.match(token.content):
            yield token.copy(type="text")
        elif token.type == "text":
            yield token.copy(content=_UNPARSED_STRONG.sub(r"\1", token.content))
        elif token.type not in ("link_open", "link_close"):
            yield token
