"""The dialog of an import's options."""

from textalign.errors import TextAlignError
from textalign.operations.files import ImportOptions
from textalign.wording import tr
from textalign_tui.dialogs.fields import split_field
from textalign_tui.dialogs.form import Field, Form, Values


def options_form(title: str, options: ImportOptions) -> Form:
    """A form that is filled in from `options`, and whose answer is the new options."""
    usual = tr("by its usual names")
    notations = {
        "": tr("detect"),
        "none": tr("none"),
        "aozora": tr("Aozora Bunko"),
        "gutenberg": tr("Project Gutenberg"),
        "markdown": tr("Markdown"),
    }
    fields = [
        Field("collection", tr("Collection"), options.collection or "", hint="default"),
        split_field(tr("as the file suggests"), options.split),
        Field(
            "lang", tr("Language"), options.language or "", hint=tr("detect, or a tag such as ja")
        ),
        Field(
            "encoding",
            tr("Encoding"),
            options.encoding or "",
            hint=tr("detect, or a name such as cp932"),
        ),
        Field("notation", tr("Markup of text files"), options.notation or "", notations),
        Field("as_document", tr("Table is one text"), options.as_document),
        Field("text_column", tr("Text column"), options.text_column or "", hint=usual),
        Field("title_column", tr("Title column"), options.title_column or "", hint=usual),
        Field(
            "pair_columns",
            tr("Pair columns"),
            ",".join(options.pair_columns or ()),
            hint=tr("such as 1,2"),
        ),
    ]
    return Form(title, fields, _read)


def _read(values: Values) -> ImportOptions:
    a, comma, b = values["pair_columns"].partition(",")
    if a and not comma:
        raise TextAlignError(
            tr("Give two columns, with a comma between them."), option="pair_columns"
        )
    return ImportOptions(
        collection=values["collection"] or None,
        split=values["split"] or None,
        language=values["lang"] or None,
        encoding=values["encoding"] or None,
        notation=values["notation"] or None,
        as_document=values["as_document"],
        text_column=values["text_column"] or None,
        title_column=values["title_column"] or None,
        pair_columns=(a.strip(), b.strip()) if comma else None,
    )
