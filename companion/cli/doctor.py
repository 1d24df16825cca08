"""`doctor`: checks this machine, and prints a remedy for each fault."""

import argparse

from companion.doctor.examination import examine
from companion.doctor.host import this_host
from companion.i18n import _, ngettext


def run(args: argparse.Namespace) -> int:
    rows = examine(this_host(), args.paths, args.serial, args.camera)
    marks = {"ok": _("ok"), "note": _("note"), "fault": _("FAULT")}
    mark_width, subject_width = max(map(len, marks.values())), max(len(subject) for subject, _found in rows)
    for subject, finding in rows:
        print(f"{marks[finding.level]:{mark_width}}  {subject:{subject_width}}  {finding.text}")
    faults = sum(finding.level == "fault" for _subject, finding in rows)
    summary = ngettext("{count} fault was found.", "{count} faults were found.", faults).format(count=faults)
    print(f"\n{summary if faults else _('No fault was found.')}")
    return 1 if faults else 0
