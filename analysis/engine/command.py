"""`@command` makes a public function of one that takes a `Workspace`. It adds the options that all share."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from analysis.engine import checkpoints, options
from analysis.engine.setup import MATCH_OPTIONS, Setup
from analysis.engine.workspace import Workspace
from simcore.runtime.folders import fresh_folder

# The options that never change a result, with their types and defaults.
_ENGINE_OPTIONS: dict[str, tuple[str, Any]] = {
    "jobs": ("Number | None", None),
    "scheduler": ("str | None", None),
    "out": ("FilePath | None", None),
    "resume": ("bool", False),
    "progress": ("bool | Callable[[int], None]", False),
}
_SHARED_HELP = """

    The other options are those of the command line. `strategy`, `paths`, `leaders`, `rules` and `set` take
    one value or a list, and `set` also a dict. `progress` is True for a bar, or a function that is called
    with the number of games just finished. `resume` goes on in `out`, with the options that it began with.
    """


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What a command found: in a few lines, as pandas `tables` by name, and as the page `report`."""

    summary: str
    tables: dict[str, Any] = field(default_factory=dict)
    report: Path | None = None  # None without `out`
    details: Sequence[str] = ()  # the paragraphs that a terminal shows after the summary

    def __repr__(self) -> str:
        return self.summary


def table(name: str) -> Any:
    """For a `Result` that has one of its tables as a member."""
    return property(lambda result: result.tables[name])


def command(
    *,
    arguments: Sequence[str] = (),
    without: Sequence[str] = (),
    record: str = checkpoints.NAME,
    folder: str = "",
    strategy: str = options.DEFAULT_STRATEGY,
    gives: Callable[[Any], Any] = lambda result: result,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The public function has the parameters after the workspace, and the shared ones but those `without`.

    `arguments` are typed without a name on the command line. `record` is the file that `--resume` reads.
    With `folder`, there is always an `out`: by default a new folder of that name. `strategy` plays unless
    another is given. Python callers get what `gives` picks from the result; the function's `perform` returns
    it whole. The body may read any option from `work.setup` too.
    """

    def decorate(body: Callable[..., Any]) -> Callable[..., Any]:
        own = dict(list(inspect.signature(body).parameters.items())[1:])
        parameters = own | {
            name: inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for name, (kind, default) in (MATCH_OPTIONS | _ENGINE_OPTIONS).items()
            if name not in (*own, *without)
        }
        signature = inspect.Signature(list(parameters.values()))

        def perform(*args: Any, **kwargs: Any) -> Any:
            given = _given(signature.bind(*args, **kwargs))
            engine = {name: given.pop(name) for name in _ENGINE_OPTIONS if name in given}
            resume = engine.pop("resume", False)
            if folder and not resume:
                engine.setdefault("out", fresh_folder(folder))
            setup = Setup(body.__name__.replace("_", "-"), given, arguments)
            with Workspace(setup, **engine) as work:
                if resume:
                    work.reopen(record)
                if record == checkpoints.NAME:
                    work.restore()
                    setup.options["seed"] = options.pick_seed(setup["seed"])
                    if "strategy" not in own:  # the command line's default can be changed, so it is named
                        setup.options.setdefault("strategy", strategy)
                call = inspect.Signature(list(own.values())).bind_partial()
                call.arguments.update({name: setup[name] for name in own if name in setup.options})
                return body(work, *call.args, **call.kwargs)

        @functools.wraps(body, ("__module__", "__name__", "__qualname__"))
        def public(*args: Any, **kwargs: Any) -> Any:
            return gives(perform(*args, **kwargs))

        public.__doc__ = (body.__doc__ or "").rstrip() + _SHARED_HELP
        vars(public).update(__signature__=signature, perform=perform)
        return public

    return decorate


def _given(call: inspect.BoundArguments) -> dict[str, Any]:
    """The options that are not at their defaults, with any series as a list, which can be read twice."""
    given = {}
    for name, value in call.arguments.items():
        default = call.signature.parameters[name].default
        if name == "set":
            value = options.assignments(value)
        elif isinstance(default, bool) and not callable(value):
            value = bool(value)
        elif isinstance(value, Iterable) and not isinstance(value, str | Mapping):
            value = value.tolist() if isinstance(value, np.ndarray) else list(value)
        empty = isinstance(value, list | Mapping) and not value and name not in ("games", "seed")
        if not (value is None or empty or (isinstance(value, bool) and value is default)):
            given[name] = value
    return given
