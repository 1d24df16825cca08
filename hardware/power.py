"""Shuts the machine down from the unprivileged service.

The service's unit names a file. Making it is a request, which helpers-companion-poweroff.path carries out.
"""

import os
from pathlib import Path

REQUEST_VARIABLE = "HELPERS_COMPANION_POWEROFF"


def can_shut_down() -> bool:
    request = os.environ.get(REQUEST_VARIABLE)
    return bool(request and os.access(Path(request).parent, os.W_OK))


def shut_down() -> bool:
    """Ask for a shutdown, and say whether the request was made. SIGTERM follows in a moment."""
    if not can_shut_down():
        return False
    try:
        Path(os.environ[REQUEST_VARIABLE]).touch()
    except OSError:
        return False
    return True
