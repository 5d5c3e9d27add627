"""The console script. It lives in this package so that the other packages are pinned before they load."""

import os
import sys
from contextlib import suppress

_INTERRUPTED = 130


def main() -> None:
    try:
        import cli

        status = cli.main()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status == _INTERRUPTED:
        # All is saved by now. An ordinary exit would wait for the compiler, or a strategy that loops.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
