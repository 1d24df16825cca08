"""Declines the words that are put into a translation, where it asks with a format spec: {tile:acc}."""

import re
import tomllib
from pathlib import Path
from string import Formatter
from typing import Any

NO_BREAK_SPACE = "\u00a0"
_SPEC = re.compile(r"\{\w+:[a-z]+\}")


class Grammar(Formatter):
    """A language's cases and prepositions, from its file beside the translations."""

    def __init__(self, file: Path) -> None:
        forms = tomllib.loads(file.read_text(encoding="utf-8"))
        self.cases: dict[str, dict[str, str]] = forms.get("cases", {})
        self.prepositions: dict[str, dict[str, str]] = forms.get("prepositions", {})
        self._known = {
            case: re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})\b")
            for case, words in self.cases.items()
        }

    def format_field(self, value: Any, format_spec: str) -> str:
        """The value in a case, or after a preposition. A word that the file lacks stays as it is."""
        if words := self.cases.get(format_spec):
            return self._known[format_spec].sub(lambda word: words[word[0]], str(value))
        if rule := self.prepositions.get(format_spec):
            preposition = rule["longer"] if re.fullmatch(rule["before"], str(value)) else format_spec
            return f"{preposition}{NO_BREAK_SPACE}{value}"
        return format(value, format_spec)

    def applied_to(self, text: str) -> str:
        """The translation, with a `format` that declines if it has a spec."""
        if not _SPEC.search(text):
            return text
        sentence = _Sentence(text)
        sentence.grammar = self
        return sentence


class _Sentence(str):
    grammar: Grammar

    def format(self, *args: object, **kwargs: object) -> str:
        return self.grammar.vformat(self, args, kwargs)
