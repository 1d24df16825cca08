"""What monitors, loggers and scripts put around a tower's own words."""

import re
from functools import cache

_CLOCK = r"\d\d?:\d\d:\d\d(?:[.,:]\d{1,6}){0,2}(?: ?[ap]m)?(?:z|[+-]\d\d:?\d\d)?"
_DATE = r"(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d\d-\d\d|[a-z]{3} +\d\d?)"
_TIME = rf"(?:{_DATE}[ t_])?{_CLOCK}"
_UPTIME = r"(?:\d{3,}(?:\.\d+)?|\d+\.\d{2,}|\d+(?:\.\d+)? ?m?s)"
_LEVEL = r"(?:info|inf|debug|dbg|notice|verbose|trace|log)"
_TAG = r"(?P<tag>[a-z_][\w./-]*)"

# Warnings and errors keep their prefix, and so are never read as a roll.
_PREFIXES = (
    rf"[idv] \((?:\d+|{_CLOCK})\) {_TAG}: ",  # ESP-IDF
    rf"\[[idv]\]\[{_TAG}(?::\d+)?\]:? (?:\w+\(\): )?",  # the ESP32's Arduino core, ESPHome
    rf"(?:{_LEVEL}):{_TAG}:(?=.)",  # Python's logging
    rf"{_TAG} +[-|] +{_LEVEL} +[-|] +",
    rf"<{_LEVEL}> {_TAG}: ",  # Zephyr
    rf"{_LEVEL} +\| +{_TAG}:[\w<>]+:\d+ - ",  # loguru
    rf"{_TIME} +\d+ +\d+ [idv] {_TAG} *: ",  # logcat
    rf"{_TIME} +{_TAG}:? +{_LEVEL}:? +",
    rf"{_TIME}:{_LEVEL}:(?:{_TAG}:(?! ))?",
    rf"{_LEVEL} +{_TAG}: +(?=[a-z{{])",
    rf"{_UPTIME}: +(?={_LEVEL}\b)",  # CircuitPython's logging
    r"\d{10}(?:\d{3}|\.\d+)?:? +",  # the time since 1970
    rf"[a-z]{{3}} [a-z]{{3}} +\d\d? {_CLOCK} \d{{4}}:? +",  # C's ctime
    rf"{_TIME} [\w.-]+ {_TAG}\[\d+\]: ",  # syslog
    rf"[\[(<] *(?:{_TIME}|{_UPTIME}|\d\d:\d\d(?:\.\d+)?) *[\])>] *(?:->|[-:>|])? *",
    rf"{_TIME}(?: *(?:->|[>|,;]) *| +- +|: +|\s+)",  # a serial monitor
    r"\d+(?:\.\d+)? ?ms *(?:->|[-:>|])? +",
    rf"\[ *{_LEVEL} *\]:? *|{_LEVEL}(?: *[-:|] +|\s+)",
    rf"\[{_TAG}\]:? +",
    r"(?:>{1,3}|rx:|received:) +",
)
_OF_DICE = re.compile(r"dic?e|roll|tower|throw|main|app|root|sketch|loop|game|w(?:ü|ue)rfel|kostk")
_NOT_OF_DICE = re.compile(r"[ew]|warn(?:ing)?|err(?:or)?|fatal|critical")
_BYTES = re.compile(r"""b(['"])(.*?)(?:\\[rn])*\1""")
_MOST_PREFIXES = 4


def unwrapped(line: str) -> str:
    """Mere numbers under another part's tag, as in `I (812) battery: 7`, stay wrapped."""
    text, is_foreign = line, False
    for _prefix in range(_MOST_PREFIXES):
        found = next(filter(None, (prefix.match(text) for prefix in _prefixes())), None)
        tag = (found.groupdict().get("tag") or "").lower() if found else ""
        if not found or _NOT_OF_DICE.fullmatch(tag):
            break
        is_foreign = is_foreign or bool(tag and not _OF_DICE.search(tag))
        text = text[found.end() :].lstrip()
    if as_python_prints := _BYTES.fullmatch(text):
        text = as_python_prints[2].strip()
    return line if is_foreign and not any(map(str.isalpha, text)) else text


@cache
def _prefixes() -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(prefix, re.ASCII | re.IGNORECASE) for prefix in _PREFIXES)
