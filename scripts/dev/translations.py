"""Brings the translations up to date with the source: python -m scripts.dev.translations [NEW_LANGUAGE]"""

import ast
import re
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.grammar import NO_BREAK_SPACE
from companion.i18n import LOCALES

ROOT = Path(__file__).parents[2]
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are messages
NEVER_END_A_LINE = {"cs": "ksvzouai"}  # one-letter words
TYPED = r"""[-/\["']|\{(?:path|file|folder|port|device|command)\}"""  # how what may be copied begins


def source_messages() -> Catalog:
    """Read from the syntax tree: on Python 3.11, Babel's own extractor misses calls inside an f-string."""
    catalogue = Catalog()
    for file in sorted(
        file for package in ("companion", "kivy_ui") for file in (ROOT / package).rglob("*.py")
    ):
        calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            marked = call.args[: MARKERS.get(getattr(call.func, "id", ""), 0)]
            if texts := tuple(str(text.value) for text in marked if isinstance(text, ast.Constant)):
                place = str(file.relative_to(ROOT)), call.lineno
                catalogue.add(texts if len(texts) > 1 else texts[0], locations=[place])
    return catalogue


def translations(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


def update(language: str, source: Catalog) -> int:
    """Rewrite one language's file, and return how many messages still need translating."""
    path = LOCALES / f"{language}.po"
    catalogue = translations(language) if path.exists() else Catalog(language, fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, no_location=True, sort_output=True)
    return sum(not all(forms(message.string)) for message in catalogue if message.id)


def typeset(text: str, language: str) -> str:
    """The text with a no-break space after each one-letter word, except before a path, a flag or a key."""
    if not (letters := NEVER_END_A_LINE.get(language)):
        return text
    return re.sub(rf"(?i)(?<![^\s(„])([{letters}]) (?!{TYPED})", rf"\1{NO_BREAK_SPACE}", text)


def compile_all() -> None:
    """Write each language's .mo file, typeset."""
    for source in LOCALES.glob("*.po"):
        catalogue = translations(source.stem)
        for message in catalogue:
            if message.id:
                texts = tuple(typeset(text, source.stem) for text in forms(message.string))
                message.string = texts if message.pluralizable else texts[0]
        with source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, catalogue)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's singular and plurals."""
    return [text or ""] if not isinstance(text, tuple | list) else list(text)


if __name__ == "__main__":
    messages = source_messages()
    for code in sorted({*(path.stem for path in LOCALES.glob("*.po")), *sys.argv[1:]}):
        print(f"{code}: {update(code, messages)} to translate")
    compile_all()
