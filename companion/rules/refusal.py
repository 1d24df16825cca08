"""Why an event cannot happen."""


class Refusal(Exception):
    """A code with its facts. `companion.words.refusals` turns it into a sentence when it is shown."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts
