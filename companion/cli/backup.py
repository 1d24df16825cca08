"""`backup`: write one zip with every game, the regulars, the maps and the settings."""

from argparse import Namespace

from companion.cli.warnings import warn
from companion.i18n import _
from companion.store.backup.writing import write_backup


def run(args: Namespace) -> int:
    count = write_backup(args.paths, args.file, warn)
    print(_("Backed up to {file}. Games: {count}").format(file=args.file, count=count))
    return 0
