"""The picture is no page of its own: a page places it with the macro of `slot.html.j2`."""

from collections.abc import Sequence
from typing import Any

import flask
from werkzeug.wrappers import Response

from analysis.lab.opened import current_lab
from analysis.lab.picture import settings
from analysis.lab.picture.rows import picture_of
from analysis.lab.picture.tallies import Tallies
from simcore.errors import BadInput

picture = flask.Blueprint(
    "picture", __name__, url_prefix="/picture", template_folder="templates", static_folder="static"
)


@picture.app_template_global()
def picture_state(names: Sequence[str]) -> dict[str, Any]:
    """All that the picture shows. To ask for it is to keep its games going."""
    lab = current_lab()
    chosen, problem = settings.load(lab.folder)
    state = {"names": names, "settings": chosen, "choices": settings.CHOICES, "picture": None, "commands": []}
    state["problem"] = problem
    try:
        tallies = [lab.service(Tallies).watch(name, chosen) for name in names]
        commands = [chosen.command(lab.variants.files(name)) for name in names]
    except BadInput as error:
        return state | {"failure": str(error), "playing": False}
    playing = not all(tally.is_done for tally in tallies)  # before the sums are read, so none is missed
    failure = next(filter(None, (tally.failure for tally in tallies)), "")
    return state | {
        "picture": picture_of(tallies),
        "commands": commands,
        "failure": failure,
        "playing": playing,
    }


@picture.get("/")
def live() -> str:
    names = flask.request.args.getlist("of")
    if len(names) not in (1, 2):
        raise BadInput("the picture shows one variant or two")
    return flask.render_template("picture/live.html.j2", state=picture_state(names))


@picture.post("/settings")
def choose() -> Response:
    settings.save(current_lab().folder, settings.checked(flask.request.form))
    back, home = flask.request.referrer or "", flask.request.root_url
    return flask.redirect(back if back.startswith(home) else home)
