"""The console script. It lives in this package so that the other packages are pinned before they load."""

import gc
import os
import sys
from contextlib import suppress

_INTERRUPTED = 130
_NEW_OBJECTS = 10_000  # between collections


def main() -> None:
    # The libraries' objects live to the end, and the collector would go through them again and again.
    gc.set_threshold(_NEW_OBJECTS)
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
    gc.freeze()  # spares the last collections
    sys.exit(status)
