"""The routes of the table."""

from typing import Any

import flask
from flask.typing import ResponseReturnValue

from analysis.commands.replay import words
from analysis.commands.replay.advice import advise
from analysis.commands.replay.history import History
from analysis.commands.replay.rebuilding import rebuilt
from analysis.commands.replay.saved import SavedGame
from analysis.commands.replay.sitting import Sitting
from analysis.engine.options import MAX_GAMES, whole_number
from analysis.engine.setup import command_text
from analysis.lab import uploads
from analysis.lab.opened import current_lab
from analysis.lab.table import new_game, runs, scene, sheets
from analysis.lab.table.games import Games
from analysis.lab.table.reviews import Reviews
from analysis.lab.variants import PRINTED
from simcore.anachrony import names as n
from simcore.errors import BadInput

table = flask.Blueprint(
    "table", __name__, url_prefix="/table", template_folder="templates", static_folder="static"
)
_STALE = "The game had moved on, perhaps in another tab, so nothing was done. This is where it stands."


def _games() -> Games:
    return current_lab().service(Games)


def _render(name: str, **context: Any) -> str:
    return flask.render_template(f"table/{name}.html.j2", names=n, words=words, **context)


def _to_game(number: int) -> ResponseReturnValue:
    return flask.redirect(flask.url_for("table.game", number=number), 303)


@table.get("/")
def home() -> str:
    return _home({})


def _home(mistakes: dict[str, str]) -> str:
    lab, games = current_lab(), _games().listed()
    last = next((each for each in games.values() if isinstance(each, SavedGame) and each.person), None)
    defaults = new_game.DEFAULTS | (
        {"name": last.seats[last.person - 1].name} if last and last.person else {}
    )
    typed = {field: flask.request.values.get(field, default) for field, default in defaults.items()}
    try:
        rulebook = lab.variants.rulebook(typed["variant"])
    except BadInput as error:
        rulebook, mistakes = lab.variants.rulebook(PRINTED), mistakes | {"variant": str(error)}
    return _render(
        "home",
        typed=typed,
        mistakes=mistakes,
        rivals={name: f"{name}: {word}" for name, word in new_game.players().items()},
        leaders={key: text for key, (text, _) in new_game.leader_choices(rulebook).items()},
        games={number: each for number, each in games.items() if isinstance(each, SavedGame)},
        unreadable={number: each for number, each in games.items() if isinstance(each, BadInput)},
        deleted=_games().deleted(),
        runs=runs.listed(lab.folder),
    )


@table.post("/new")
def new() -> ResponseReturnValue:
    typed = {field: flask.request.form.get(field, default) for field, default in new_game.DEFAULTS.items()}
    try:
        sitting = new_game.begin(current_lab().variants, typed)
    except new_game.Mistakes as mistakes:
        return _home(mistakes.by_field), 422
    return _to_game(_games().add(sitting.saved))


@table.post("/upload")
def upload() -> ResponseReturnValue:
    try:
        file = uploads.uploaded("file", (".json",))
        saved = rebuilt(file.content, file.name)
    except BadInput as error:
        return _home({"file": str(error)}), 422
    return flask.redirect(flask.url_for("table.steps", number=_games().add(saved)), 303)


@table.post("/games/<int:number>/delete")
def delete(number: int) -> ResponseReturnValue:
    with _games().lock:
        _games().delete(number)
        current_lab().service(Reviews).stop(number)
    return flask.redirect(flask.url_for("table.home"), 303)


@table.post("/games/<int:number>/restore")
def restore(number: int) -> ResponseReturnValue:
    _games().restore(number)
    return flask.redirect(flask.url_for("table.home"), 303)


@table.get("/games/<int:number>")
def game(number: int) -> ResponseReturnValue:
    return _game(number)


def _game(number: int, held: tuple[str, ...] = (), note: str = "") -> str:
    with _games().lock:
        sitting = _games().open(number)
        history, seat = sitting.history, sitting.seat
        about = {"number": number, "sitting": sitting, "note": note}
        if not history.over and seat is not None:
            return _render("play", view=scene.playing(history, seat, held, sitting.advice), **about)
        if seat is None:
            return _steps_of_game(number, sitting, len(history.moves))
        return _render(
            "end",
            view=scene.stepping(history, len(history.moves), seat, None),
            sheet=sheets.sheet_of(current_lab().folder, sitting.saved),
            variant=_variant_with_rules(sitting),
            command=_replay_command(_games().path(number).as_posix(), 0),
            slips=_slips(sitting),
            progress=None,
            **about,
        )


@table.post("/games/<int:number>/<any(click, undo, advice):action>")
def act(number: int, action: str) -> ResponseReturnValue:
    form = flask.request.form
    with _games().lock:
        if form.get("turn") != _games().open(number).turn:
            return _game(number, note=_STALE), 409
        if action == "click" and "move" not in form:
            return _game(number, tuple(form.get("hold", "").split()))
        with _games().changing(number) as sitting:
            if action == "click":
                sitting.play(form["move"])
            elif action == "advice":
                sitting.take_advice()
            else:
                sitting.undo()
                current_lab().service(Reviews).stop(number)
    return _to_game(number)


@table.get("/games/<int:number>/review")
def review(number: int) -> str:
    with _games().lock:
        sitting = _games().open(number)
        due = sitting.history.over and sitting.seat is not None and sitting.saved.review is None
        progress = current_lab().service(Reviews).progress(number, sitting) if due else None
        return _render("review", number=number, sitting=sitting, slips=_slips(sitting), progress=progress)


def _slips(sitting: Sitting) -> list[dict[str, Any]]:
    return [
        {
            key: scene.label_at(sitting.history, slip.decision, getattr(slip, key))
            for key in ("move", "better")
        }
        | {"figures": slip}
        for slip in sitting.saved.review or ()
    ]


def _variant_with_rules(sitting: Sitting) -> str | None:
    """The variant may have been edited or renamed since the game began."""
    variants = current_lab().variants
    for name in sorted([PRINTED, *variants.names()], key=lambda name: name != sitting.saved.title):
        try:
            if variants.rulebook(name) == sitting.history.match.rulebook:
                return name
        except BadInput:
            continue
    return None


@table.post("/games/<int:number>/rules")
def keep_rules(number: int) -> ResponseReturnValue:
    sitting, variants = _games().open(number), current_lab().variants
    if _variant_with_rules(sitting) is None:
        variants.create(variants.free_name(f"As in game {number}"), sitting.history.match.rulebook.to_toml())
    return _to_game(number)


@table.get("/games/<int:number>/steps")
def steps(number: int) -> ResponseReturnValue:
    with _games().lock:
        sitting = _games().open(number)
        if not sitting.history.over:  # its rivals' secrets are still secret
            return _to_game(number)
        return _steps_of_game(number, sitting, 0)


def _steps_of_game(number: int, sitting: Sitting, start: int) -> str:
    command = _replay_command(_games().path(number).as_posix(), 0)
    title = f"Game {number}: {sitting.saved.title}"
    return _steps(sitting.history, sitting.seat, start, title, command, "table.steps", number=number)


@table.get("/run")
def run() -> str:
    folder, place = current_lab().folder, flask.request.args.get("place", "")
    number = whole_number(flask.request.args.get("game", "0"), "the game's number", 0, MAX_GAMES)
    history, command = (
        runs.history_of(folder, place, number),
        _replay_command(folder.place(place).as_posix(), number),
    )
    return _steps(
        history, None, 0, f"Game {number} of {place}", command, "table.run", place=place, game=number
    )


def _steps(
    history: History, person: int | None, start: int, title: str, command: str, endpoint: str, **address: Any
) -> str:
    at = whole_number(flask.request.args.get("at", start), "the decision", 0, len(history.moves))
    asked = "advice" in flask.request.args and history.moments[at].seat is not None
    advice: Any = advise(history.live(at)).to_dict("records") if asked else None
    return _render(
        "steps",
        view=scene.stepping(history, at, person, advice),
        title=title,
        command=command,
        person=person,
        address=address,
        endpoint=endpoint,
    )


def _replay_command(place: str, number: int) -> str:
    return command_text(["replay", place], {"game": [str(number)]})
