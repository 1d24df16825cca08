import gettext
import re
from string import Formatter

import pytest

from companion.grammar import NO_BREAK_SPACE, Grammar
from companion.i18n import LANGUAGES, LOCALES, _, system_language, use_language
from companion.rules.tiles import TILES
from companion.words.games import length
from companion.words.names import RESOURCES, cards
from kivy_ui.screens.setup.keyboard import LETTERS
from scripts.dev.translations import forms, source_messages, translations, typeset

TRANSLATED = sorted(set(LANGUAGES) - {"en"})
DECLINED = {"tile", "used", "resource", "cards"}  # the fields that never hold a player's name
REJECTED = {  # see the terms in docs/architecture.md
    "cs": [
        r"klep",
        r"č\. 2|kamenem",
        r"mimořádn|fáze stavění",
        r"nevracíš|vrac\w+ polovinu",
        r"spoluhráč",
        r"(?<!^)\bpol(e|í|i|em)\b|políč",
        r"destič",
        r"fiktivn",
        r"\bfilm",
        r"\b(vy|vás|vám|vámi|váš|vaš\w+)\b",
        r"\b(?!(ne|pře|nepře)?čte\b|lite\b|rotate\b|simulate\b|[dr]ate}|white\b)\w+te\b",  # a verb's plural
    ],
    "de": [
        r"\bspiele?s\b|spielende|spielbeginn",
        r"austausch",
        r"abwerf|wirfst",
        r"benutz(?!er)",
        r"\bfilm",
        r"\b(euch|euer|eure\w*|könnt|müsst|dürft|wollt|habt|seid)\b",
        r"\b(gebt|nehmt|werft|lasst)\b",
        r"(?-i:\b(Tippt|Wählt|Prüft|Lernt|Steckt|Drückt|Schaltet|Schließt|Führt)\b)",
    ],
}


@pytest.fixture(scope="module")
def source():
    return {message.id for message in source_messages() if message.id}


def fields(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


def texts(language):
    """Each translated text, after its English."""
    messages = (message for message in translations(language) if message.id)
    return [(forms(message.id)[0], text) for message in messages for text in forms(message.string)]


def spaced(text):
    return text.replace(NO_BREAK_SPACE, " ")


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
        assert found == typeset(forms(message.string)[0], language)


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


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_format_spec_has_the_forms_of_every_helper_and_resource(language):
    use_language(language)
    words = {tile.name for tile in TILES.values()} | set(map(_, RESOURCES.values()))
    parts = (part for _english, text in texts(language) for part in Formatter().parse(text))
    for field, spec in {(field, spec) for _text, field, spec, _conversion in parts if spec}:
        grammar = Grammar(LOCALES / f"{language}.toml")
        assert spec in grammar.prepositions or (field in DECLINED and set(grammar.cases[spec]) == words)


def test_czech_declines_helpers_and_resources_but_no_player():
    use_language("cs")
    assert _("{name} takes {tile}").format(name="Hilda", tile="Gregor") == "Hilda si bere Gregora"
    assert _("Did you take {tile}?").format(tile="Högni") == "Máš teď Högniho?"
    assert _("Take 1 {resource}.").format(resource=_("wool")) == "Vezmi si 1 vlnu."
    assert _("{name} collects {cards}").format(name="ruda", cards=cards({"ore": 2, "gold": 1})) == (
        "ruda dostává 2× rudu, 1× libovolnou surovinu"
    )


@pytest.mark.parametrize("word", ["Zdena", "Hildegarda", "Ryanair", "{tile}", ""])
def test_an_unknown_word_is_not_declined(word):
    use_language("cs")
    assert _("Wake {tile}").format(tile=word) == f"Probudit {word}"


@pytest.mark.parametrize("expected", ["z 1", "ze 3", "z 5", "ze 7", "z 10", "ze 14", "z 15", "ze 31", "z 52"])
def test_a_czech_preposition_suits_its_number(expected):
    use_language("cs")
    sentence = _("{wins} of {games}").format(wins=1, games=int(expected.split()[1]))
    assert spaced(sentence) == f"1 {expected}"


def test_a_message_with_no_format_spec_is_a_plain_string():
    use_language("cs")
    assert type(_("{name} to roll")) is str


def test_no_czech_line_can_end_in_a_one_letter_word():
    use_language("cs")
    assert _("On offer") == f"V{NO_BREAK_SPACE}nabídce"
    assert typeset("A v tahu (s ním) i „u nás“ je to", "cs").replace(NO_BREAK_SPACE, "~") == (
        "A~v~tahu (s~ním) i~„u~nás“ je to"
    )


@pytest.mark.parametrize(
    "text", ["journalctl -b -u helpers-companion", "v {path}", "v /boot", '"a" a "b"', "a --data-dir"]
)
def test_what_may_be_typed_keeps_its_spaces(text):
    assert typeset(text, "cs") == text


@pytest.mark.parametrize("language", sorted(REJECTED))
def test_each_thing_has_one_name_and_the_reader_one_form_of_address(language):
    rejected = re.compile("|".join(REJECTED[language]), re.IGNORECASE)
    assert [text for _english, text in texts(language) if rejected.search(text)] == []


def test_a_german_map_is_never_called_a_card():
    assert [text for english, text in texts("de") if "Karte" in text and "map" in english.lower()] == []
