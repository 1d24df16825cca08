"""Compiles the translations whenever a wheel is built."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)  # a build runs with none of the project installed
        try:
            from scripts.dev.translations import compile_all
        finally:
            sys.path.remove(self.root)
        compile_all()
