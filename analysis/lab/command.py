"""Serving the lab to this computer's browser."""

import contextlib
import errno
import logging
import secrets
import socket
import webbrowser
from collections.abc import Callable, Iterator

import waitress

from analysis.engine import terminal
from analysis.engine.options import Number, whole_number
from analysis.lab.app import make_app
from analysis.lab.guard import LOOPBACK, guarded
from analysis.lab.opened import Lab
from analysis.lab.uploads import MAX_REQUEST_BYTES
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput

DEFAULT_FOLDER = "anasim-lab"
_THREADS = 8
# waitress spills larger bodies into files outside the lab's folder. Up to here the lab words the refusal.
_BUFFER_BYTES = 8 * MAX_REQUEST_BYTES


def lab(*, folder: FilePath = DEFAULT_FOLDER, port: Number = 0, browser: bool = True) -> None:
    """Serve the lab until interrupted, and print its address. All that it keeps goes into `folder`.

    Port 0 is any free one.
    """
    with serving(folder, port) as (address, serve):
        print(address, flush=True)
        terminal.note(f"The lab is at this address, and saves in {folder} as you go. Ctrl-C ends it.")
        if browser:
            webbrowser.open(address)
        serve()
    raise KeyboardInterrupt  # waitress returns only after one, which it swallows


@contextlib.contextmanager
def serving(folder: FilePath, port: Number) -> Iterator[tuple[str, Callable[[], None]]]:
    """Take the port and the folder. Gives the address, and the function that answers requests."""
    with _listen(whole_number(port, "--port", 0, 65535)) as listener, Lab(folder) as opened:
        number, token = listener.getsockname()[1], secrets.token_hex(16)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request that waits is no fault
        server = waitress.create_server(
            guarded(make_app(opened), number, token),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=_BUFFER_BYTES,
            inbuf_overflow=_BUFFER_BYTES,
            outbuf_overflow=_BUFFER_BYTES,
        )
        yield f"http://{LOOPBACK}:{number}/{token}/", server.run


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed on this computer"
        raise BadInput(f"port {port} {cause}: give another --port, or leave it out for a free one") from None
