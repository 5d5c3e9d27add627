"""Who may use the lab: only a browser on this computer, at the printed address, from the lab's own pages.

The token is the first part of every path. A cookie would also be sent to every other port of this computer.
"""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug.wrappers import Response

LOOPBACK = "127.0.0.1"
_HTTP_PORT = 80  # which browsers leave out


def guarded(app: WSGIApplication, port: int, token: str) -> WSGIApplication:
    ending = "" if port == _HTTP_PORT else f":{port}"
    hosts = {f"{LOOPBACK}{ending}", f"localhost{ending}"}

    def objection(environ: WSGIEnvironment) -> str:
        host = environ.get("HTTP_HOST", "").lower()
        if host not in hosts:
            return f"The lab answers only as {LOOPBACK}{ending}."
        if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return "The lab answers only its own pages."
        if not secrets.compare_digest((shift_path_info(environ) or "").encode(), token.encode()):
            return (
                "Open the whole address that anasim lab printed. It is a new one at each start, "
                "and your work is waiting there."
            )
        return ""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        refusal = objection(environ)
        return (Response(refusal, 403) if refusal else app)(environ, start_response)

    return answer
