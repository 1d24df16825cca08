"""What a machine has stored, as its backup shows it. An upgrade must leave all of it as it was."""

import io
import json
from typing import Any, NamedTuple
from zipfile import ZipFile


class Stored(NamedTuple):
    records: dict[str, list[Any]]  # each game's events
    wins: dict[str, int]  # of each regular
    maps: Any


def stored_in(backup: bytes) -> Stored:
    with ZipFile(io.BytesIO(backup)) as files:
        games = [name for name in files.namelist() if name.startswith("games/")]
        regulars = json.loads(files.read("regulars.json"))["regulars"]
        return Stored(
            {name: [json.loads(line) for line in files.read(name).splitlines()] for name in games},
            {regular["name"]: regular["wins"] for regular in regulars},
            json.loads(files.read("maps.json")),
        )
