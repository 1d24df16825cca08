import gettext
from string import Formatter

import pytest

from companion.i18n import LANGUAGES, LOCALES, _, system_language, use_language
from companion.words.games import length
from kivy_ui.screens.setup.keyboard import LETTERS
from scripts.dev.translations import forms, source_messages, translations

TRANSLATED = sorted(set(LANGUAGES) - {"en"})


@pytest.fixture(scope="module")
def source():
    return {message.id for message in source_messages() if message.id}


def fields(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_or_stale(language, source):
    """To mend it: python -m scripts.dev.translations"""
    catalogue = translations(language)
    done = {message.id for message in catalogue if all(forms(message.string)) and not message.fuzzy} - {""}
    assert "No fault was found." in source  # marked inside an f-string
    assert (source - done, done - source, dict(catalogue.obsolete)) == (set(), set(), {})


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_translation_keeps_its_fields_and_is_compiled(language):
    with (LOCALES / f"{language}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in filter(lambda message: message.id, translations(language)):
        english = forms(message.id)[0]
        assert [fields(form) for form in forms(message.string)] == [fields(english)] * len(
            forms(message.string)
        )
        found = compiled.ngettext(*message.id, 1) if message.pluralizable else compiled.gettext(english)
        assert found == forms(message.string)[0]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("cs", ["0 hodů", "1 hod", "2 hody", "4 hody", "5 hodů", "22 hodů"]),
        ("de", ["0 Würfe", "1 Wurf", "2 Würfe", "4 Würfe", "5 Würfe", "22 Würfe"]),
    ],
)
def test_plurals(language, expected):
    use_language(language)
    assert [length((count,)) for count in (0, 1, 2, 4, 5, 22)] == expected


def test_the_games_own_terms():
    terms = ("sun side", "moon side", "offer", "lumber", "brick", "robber", "Knight", "settlement")
    use_language("cs")
    assert ", ".join(map(_, terms)) == (
        "sluneční strana, měsíční strana, nabídka, dřevo, jíl, zloděj, Rytíř, vesnice"
    )
    use_language("de")
    assert ", ".join(map(_, terms)) == "Sonnenseite, Mondseite, Auslage, Holz, Lehm, Räuber, Ritter, Siedlung"


@pytest.mark.parametrize(
    ("variable", "value", "expected"),
    [
        ("LANG", "cs_CZ.UTF-8", "cs"),
        ("LANGUAGE", "fr:de_AT", "de"),
        ("LANG", "fr_FR", "en"),
        ("LANG", "C", "en"),
    ],
)
def test_the_first_language_is_the_systems(monkeypatch, variable, value, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, value)
    assert system_language() == expected


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_keyboard_has_every_letter_that_the_language_uses(language):
    used = "".join(form for message in translations(language) if message.id for form in forms(message.string))
    assert {letter for letter in used.lower() if letter.isalpha()} <= set("".join(LETTERS[language]))
