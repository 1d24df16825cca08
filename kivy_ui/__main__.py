"""The entry point. It loads Kivy only for the commands that draw."""

import importlib
import io
import os
import sys

from companion.cli.parser import build_parser
from companion.errors import UserError
from companion.i18n import use_language
from companion.paths import find_paths

MODULES = {None: "kivy_ui.launch", "gallery": "kivy_ui.gallery.command", "import": "companion.cli.import_"}


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    use_language("auto")
    args = build_parser().parse_args(argv)
    try:
        args.paths = find_paths(args.data_dir, args.config)
        module = MODULES.get(args.command) or f"companion.cli.{args.command.replace('-', '_')}"
        status: int = importlib.import_module(module).run(args)
        sys.stdout.flush()
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"{error.filename or 'helpers-companion'}: {error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
