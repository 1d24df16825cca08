"""The entry point. It loads Kivy only for the commands that draw."""

import importlib
import io
import os
import sys
from contextlib import suppress

from companion.cli.parser import build_parser
from companion.collector import pause_for_the_start
from companion.errors import UserError
from companion.i18n import use_language
from companion.paths import find_paths

MODULES = {None: "kivy_ui.launch", "gallery": "kivy_ui.gallery.command", "import": "companion.cli.import_"}


def main(argv: list[str] | None = None) -> int:
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    use_language("auto")
    try:
        status = _run(argv)
        sys.stdout.flush()
    except UserError as error:
        return _fail(str(error))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 0
    except OSError as error:
        return _fail(f"{error.filename or 'helpers-companion'}: {error.strerror or error}")
    except KeyboardInterrupt:
        return 130
    finally:
        _drop_unwritable_output()
    return status


def _run(argv: list[str] | None) -> int:
    args = build_parser().parse_args(argv)
    args.paths = find_paths(args.data_dir, args.config)
    module = MODULES.get(args.command) or f"companion.cli.{args.command.replace('-', '_')}"
    if args.command is None:
        pause_for_the_start()
    status: int = importlib.import_module(module).run(args)
    return status


def _fail(message: str) -> int:
    with suppress(OSError):
        print(message, file=sys.stderr)
    return 1


def _replace_closed_streams() -> None:
    """Reopen any closed standard stream, whose number would else go to the next file or port."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)  # the lowest free number, which is this stream's
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, mode, errors="replace", closefd=False))


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, which Python would try again on the way out."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    sys.exit(main())
