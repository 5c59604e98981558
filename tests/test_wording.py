"""Every word that users read is marked as a message, and every message has its Japanese."""

import ast
import re
from pathlib import Path
from string import Formatter

import click
import pytest

from textalign import wording
from textalign_tui.cli.click_words import MESSAGES
from update_catalogue import ROOT, SOURCES, files, marked_literals, untranslated, updated_catalogue

SHOWS_ITS_ARGUMENTS = {
    **dict.fromkeys(["TextAlignError", "Unreadable", "say", "report", "track"], slice(1)),
    **dict.fromkeys(["start_job", "start_opening", "Form", "print_table"], slice(1)),
    "prompt": slice(2),
    "Field": slice(1, 2),
    "Shortcut": slice(2, 4),
}
"""Calls that put some of their arguments before the user, so that even one word counts."""
SHOWN_KEYWORDS = {"help", "hint", "about", "placeholder", "empty"}

WORD = re.compile(r"(?<![\w.-])[A-Za-z][a-z]{2,}(?![\w=-])")
SENTENCE = re.compile(r"^[A-Z][a-z]+ ([a-z]+\b|$)|\b[a-z]{2,} [a-z]{2,}.*\w[.?]$")
NOT_WORDING = {"Table of Contents", "Could not decode", "default", "Japanese and English"}
"""Looked for in Word's files and in SQLite's errors; and names that are stored."""


@pytest.fixture(scope="module")
def catalogue():
    return updated_catalogue()


@pytest.fixture(scope="module")
def modules():
    return {str(path.relative_to(ROOT)): ast.parse(path.read_bytes()) for path in SOURCES}


def forms(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def placeholders(message):
    return {parts[1:] for parts in Formatter().parse(message) if parts[1] is not None}


def name_called(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return None


def literals_shown(node):
    """The strings that an expression can evaluate to, or be built from, without a call."""
    match node:
        case ast.Constant(value=str()):
            return [node]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.List(elts=parts):
            return [literal for part in parts for literal in literals_shown(part)]
        case ast.IfExp(body=first, orelse=second) | ast.BinOp(left=first, right=second):
            return literals_shown(first) + literals_shown(second)
    return []


def unmarked_english(module):
    """Words that are passed to something that shows them, and sentences anywhere."""
    exempt, shown = set(), set()
    for node in ast.walk(module):
        exempt.update(marked_literals(node))
        if isinstance(node, ast.Expr):
            exempt.add(node.value)  # A docstring.
        if isinstance(node, ast.Assert) or name_called(node) in ("ValueError", "RuntimeError"):
            exempt.update(ast.walk(node))  # For programmers.
        if isinstance(node, ast.Call):
            arguments = node.args[SHOWS_ITS_ARGUMENTS.get(name_called(node), slice(0))]
            arguments += [word.value for word in node.keywords if word.arg in SHOWN_KEYWORDS]
            shown.update(literal for value in arguments for literal in literals_shown(value))
    return [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node not in exempt and node.value not in NOT_WORDING
        if (WORD if node in shown else SENTENCE).search(node.value)
    ]


def test_every_message_has_its_japanese(catalogue):
    assert [message.id for message in untranslated(catalogue)] == []


def test_the_catalogues_files_are_current(catalogue):
    stale = [path.name for path, held in files(catalogue).items() if path.read_bytes() != held]
    assert stale == [], "run scripts/update_catalogue.py"


def test_the_japanese_has_the_placeholders_of_the_english(catalogue):
    differing = []
    for message in catalogue:
        japanese = forms(message.string)[0]
        if (
            message.id
            and japanese
            and placeholders(japanese) != placeholders(forms(message.id)[-1])
        ):
            differing.append(japanese)
    assert differing == []


def test_no_english_is_left_unmarked(modules):
    found = [
        f"{name}:{literal.lineno} {literal.value!r}"
        for name, module in modules.items()
        for literal in unmarked_english(module)
    ]
    assert not found, "Pass these to tr:\n" + "\n".join(found)


@pytest.mark.parametrize(
    "code",
    [
        'raise TextAlignError(f"{path}: damaged")',
        'progress.report("Saving" if done else tr("Reading"))',
        'click.option("--top", help="how many")',
        'Field("top", "Top")',
        'WARNING = "the two texts do not correspond."',
        'tr(f"Deleted {count} runs")',
    ],
)
def test_unmarked_english_is_noticed(code):
    assert unmarked_english(ast.parse(code))


def test_nothing_that_the_app_shows_is_translated_on_import(modules):
    """It would stay in that language after a switch. Only the commands' help may be."""

    def run_on_import(node):
        yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            for child in ast.iter_child_nodes(node):
                yield from run_on_import(child)

    found = [
        f"{name}:{node.lineno}"
        for name, module in modules.items()
        if "cli" not in Path(name).parts
        for node in run_on_import(module)
        if name_called(node) in ("tr", "trn", "trc")
    ]
    assert found == []


def test_clicks_messages_are_still_clicks():
    source = "".join(path.read_text("utf-8") for path in Path(click.__file__).parent.glob("*.py"))
    assert [message for message in MESSAGES if f'"{message}"' not in source] == []


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:ja:en"}, "ja"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8", "TEXTALIGN_LANG": "en"}, "en"),
        ({"LANG": "C", "TEXTALIGN_LANG": "ja"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "TEXTALIGN_LANG": "xx"}, "ja"),
    ],
)
def test_the_environment_chooses_the_language(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert wording.preferred_language() == language
