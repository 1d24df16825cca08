"""The language of everything that a person reads. It can change while the table is open."""

import gettext
import os
from pathlib import Path

from companion.grammar import Grammar

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = {"en": "English", "cs": "Čeština", "de": "Deutsch"}

_catalogue = gettext.NullTranslations()
_language = "en"


class _Catalogue(gettext.GNUTranslations):
    """A language's translations. Those that decline are picked out on loading, so a look-up costs no more."""

    _catalog: dict[str | tuple[str, int], str]

    def __init__(self, code: str) -> None:
        with (LOCALES / f"{code}.mo").open("rb") as compiled:
            super().__init__(compiled)
        if (forms := LOCALES / f"{code}.toml").exists():
            grammar = Grammar(forms)
            self._catalog = {key: grammar.applied_to(text) for key, text in self._catalog.items()}


def system_language() -> str:
    """The first language that the environment asks for and that we have."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := os.environ.get(variable):
            codes = (name[:2].lower() for name in wanted.split(":"))
            return next((code for code in codes if code in LANGUAGES), "en")
    return "en"


def use_language(code: str) -> None:
    """Switch to one of LANGUAGES. Any other code, such as "auto", means the system's."""
    global _catalogue, _language
    _language = code if code in LANGUAGES else system_language()
    _catalogue = gettext.NullTranslations() if _language == "en" else _Catalogue(_language)


def language() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table of data. Pass it through `_` when it is shown."""
    return message
