"""The routes of the questions."""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analysis.lab.folder import Folder
from analysis.lab.opened import current_lab
from analysis.lab.questions.asks import ASKS, EFFORTS, rough_time
from analysis.lab.questions.form import LOG_SUFFIXES, Form
from analysis.lab.questions.offers import offers_of, to_bench
from analysis.lab.questions.runner import Runner
from analysis.lab.questions.stored import ANSWER, RULES, Question, Questions
from analysis.lab.questions.wording import for_the_page
from simcore.config.userfiles import read_bytes
from simcore.errors import BadInput

questions = flask.Blueprint(
    "questions", __name__, url_prefix="/questions", template_folder="templates", static_folder="static"
)
questions.add_app_template_filter(for_the_page)

# An answer's page has a script of its own. In a sandbox it belongs to no origin, so it cannot use the lab.
_FILE_POLICY = (
    "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_FILE_TYPES = {
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".csv": "text/csv",
    ".toml": "text/plain",
}


class Shown(NamedTuple):
    question: Question
    status: str  # the runner's activity, the state's ending, "stopped" or "unreadable"
    is_active: bool


def _runner() -> Runner:
    return current_lab().service(Runner)


def _named(name: str) -> Question:
    return Questions(current_lab().folder).named(name)


def _shown(question: Question) -> Shown:
    activity = _runner().activity(question.name)
    status = "unreadable" if question.fault else activity or question.state.ending or "stopped"
    return Shown(question, status, bool(activity))


def _address(question: Question) -> str:
    """Of its page, with its variant in hand if that is still there."""
    variant = "" if question.fault else question.record.variant
    in_hand = variant if variant in current_lab().variants.names() else None
    return flask.url_for(".one", name=question.name, variant=in_hand)


def _draw(template: str, **values: Any) -> str:
    return flask.render_template(f"questions/{template}.html.j2", **values)


@questions.context_processor
def _for_every_template() -> dict[str, Any]:
    def listed() -> list[Shown]:
        return list(map(_shown, Questions(current_lab().folder).newest_first()))

    return {"ASKS": ASKS, "EFFORTS": EFFORTS, "rough_time": rough_time, "listed": listed, "address": _address}


@questions.get("/")
def home() -> str:
    return _draw("home", form=Form(current_lab(), flask.request.args), suffixes=LOG_SUFFIXES)


@questions.post("/")
def ask() -> ResponseReturnValue:
    form = Form(current_lab(), flask.request.form, sent=True)
    if not (question := form.store()):
        return _draw("home", form=form, suffixes=LOG_SUFFIXES), 422
    _runner().start(question)
    return _to(question)


def _to(question: Question) -> ResponseReturnValue:
    return flask.redirect(_address(question), 303)


@questions.get("/list")
def listing() -> str:
    return _draw("list", current=flask.request.args.get("current"))


@questions.get("/<name>/")
def one(name: str) -> str:
    shown, offers, trouble = _shown(_named(name)), [], ""
    answer = Folder(shown.question.place(ANSWER))
    if shown.status == "answered":
        try:
            offers = offers_of(shown.question)
        except BadInput as error:
            trouble = str(error)
    found = (path for pattern in ("*", "tables/*", "figures/*") for path in answer.find(pattern))
    files = [path.relative_to(answer.root).as_posix() for path in found if path.suffix in _FILE_TYPES]
    return _draw("one", shown=shown, offers=offers, trouble=trouble, files=files)


@questions.get("/<name>/progress")
def progress(name: str) -> str:
    return _draw("progress", shown=_shown(_named(name)))


@questions.get("/<name>/answer/<path:file>")
def answer_file(name: str, file: str) -> flask.Response:
    path = Folder(_named(name).place(ANSWER)).place(file)
    if not ((kind := _FILE_TYPES.get(PurePosixPath(file).suffix)) and path.is_file()):
        raise NotFound
    return flask.Response(path.read_bytes(), mimetype=kind, headers={"Content-Security-Policy": _FILE_POLICY})


@questions.post("/<name>/stop")
def stop(name: str) -> ResponseReturnValue:
    _runner().stop(name)
    return _to(_named(name))


@questions.post("/<name>/go-on")
def go_on(name: str) -> ResponseReturnValue:
    question = _named(name)
    question.bring_back()
    _runner().start(question)
    return _to(question)


@questions.post("/<name>/bench")
def bench(name: str) -> ResponseReturnValue:
    question = _named(name)
    offers = {str(number): offer for number, offer in enumerate(offers_of(question))}
    if not (offer := offers.get(flask.request.form.get("offer", ""))):
        raise BadInput("the answer has no such edit")
    variant = to_bench(question, offer, current_lab().variants)
    return flask.redirect(flask.url_for("bench.changes", variant=variant), 303)


@questions.post("/<name>/rules")
def rules_to_bench(name: str) -> ResponseReturnValue:
    """A new variant of the rules as they were asked about."""
    question, variants = _named(name), current_lab().variants
    wanted = variants.free_name(f"{question.record.variant}, as asked")
    variant = variants.create(wanted, read_bytes(question.place(RULES)))
    return flask.redirect(flask.url_for("bench.changes", variant=variant), 303)


@questions.post("/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    question = _named(name)
    _runner().stop(name)
    question.remove()
    return _to(question)


@questions.post("/<name>/bring-back")
def bring_back(name: str) -> ResponseReturnValue:
    question = _named(name)
    question.bring_back()
    return _to(question)


@questions.post("/<name>/delete")
def delete(name: str) -> ResponseReturnValue:
    question = _named(name)
    if not question.is_removed or _runner().activity(name):
        raise BadInput("only a question that is removed, and has stopped, can be deleted")
    question.delete()
    return flask.redirect(flask.url_for(".home"), 303)
