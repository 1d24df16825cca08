"""Owners write patterns for Python's `re`. This respells one so that the `regex` package reads it alike."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""
      (?P<set>     \[ \^? (?:\\.|.) (?:\\.|[^\]])* \] )
    | (?P<comment> \(\?\# (?:\\.|[^)])* \) )
    | (?P<flags>   \(\? (?P<on>[a-z]*) (?:-(?P<off>[a-z]+))? [:)] )
    | (?P<repeat>  (?: [*+?] | \{ (?=[0-9,]) (?P<least>[0-9]*) (?:,[0-9]*)? \} ) [?+]? )
    | \\N\{[^}]*\} | \\. | \(\? | .
    """,
    re.VERBOSE | re.DOTALL,
)
_SPACING = re.compile(r"[ \t\n\r\v\f]|#(?:\\.|[^\n])*", re.DOTALL)  # what the verbose flag skips
_NOTHING = "(?#)"

# To `re`, a word has letters and numbers. `regex` would leave out ² and ½, and take in accents and joiners.
_WORD = r"\p{L}\p{N}_"
_EDGE = rf"(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}])"
_WORDS = {r"\w": f"[{_WORD}]", r"\W": f"[^{_WORD}]", r"\b": f"(?u:{_EDGE})", r"\B": f"(?!{_EDGE})"}
_IN_A_SET = {"[": r"\["}  # `regex` would read [[:digit:]] as a POSIX class
_WORDS_IN_A_SET = {r"\w": _WORD, r"\W": r"\p{Cs}"}  # no line has a surrogate; `_set` adds what \W means


@dataclass
class _Group:
    flags: set[str]
    size: int = 0
    last: int = 0  # the size of its last item, which a repeat would multiply

    def add(self, size: int) -> None:
        self.size += size
        self.last = size


def respelled(text: str) -> tuple[str, int]:
    """The same pattern for `regex`, and roughly how many parts that will build. `re` must accept the text."""
    spelled = ""
    groups = [_Group(set())]
    place = 0
    while token := _TOKEN.match(text, place):
        group = groups[-1]
        spacing = _SPACING.match(text, place) if "x" in group.flags else None
        place = (spacing or token).end()
        if spacing or token["comment"]:
            spelled += _NOTHING
        else:
            spelling = _spelling(token, only_ascii="a" in group.flags)
            spelled += spelling
            _measure(token, len(spelling), groups)
    return spelled, groups[0].size


def _spelling(token: re.Match[str], only_ascii: bool) -> str:
    text = token[0]
    if token["set"]:
        return _set(text, only_ascii)
    if token["flags"] and text.endswith(":") and not {"a", "u"} & set(token["on"]):
        return ("(?a" if only_ascii else "(?u") + text[2:]  # `regex` would forget this flag in an inner group
    if text == "{" or text.isspace():  # it would read {e} as a fuzzy match, and skip more kinds of space
        return "\\" + text
    return text if only_ascii else _WORDS.get(text, text)


def _set(text: str, only_ascii: bool) -> str:
    spellings = _IN_A_SET if only_ascii else _IN_A_SET | _WORDS_IN_A_SET
    members = re.findall(r"\\.|.", text[1:], re.DOTALL)
    spelled = "[" + "".join(spellings.get(member, member) for member in members)
    if only_ascii or r"\W" not in members:
        return spelled
    return f"(?u:(?=[{_WORD}]){spelled})" if members[0] == "^" else f"(?>[^{_WORD}]|{spelled})"


def _measure(token: re.Match[str], length: int, groups: list[_Group]) -> None:
    """`regex` builds what is repeated once for each time that it must match, and once more."""
    group = groups[-1]
    if token["repeat"]:
        least = 1 if token[0].startswith("+") else int(token["least"] or 0)
        group.size += group.last * least
    elif token["flags"]:
        on, off = set(token["on"]), set(token["off"] or "")
        flags = (group.flags | on) - off - ({"a"} if "u" in on else set())
        if token[0].endswith(":"):
            groups.append(_Group(flags))
        else:
            group.flags = flags
    elif token[0] in ("(", "(?"):
        groups.append(_Group(group.flags))
    elif token[0] == ")":
        groups.pop()
        groups[-1].add(group.size + 1)
    else:
        group.add(1 + length // 10)
