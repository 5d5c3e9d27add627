"""Running a user's strategy file, and telling what goes wrong in it by file and line."""

import ast
import functools
import inspect
import itertools
import linecache
import numbers
import re
import sys
import threading
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Moves, Table
from simcore.config.lookup import suggest
from simcore.config.userfiles import file_name
from simcore.errors import BadInput
from simcore.jit import KernelFault
from simcore.runtime.process import NO_WARNINGS
from strategies.plugins import views
from strategies.plugins.move_scores import choose_by_plugin, move_scores_of
from strategies.plugins.spelling import misspellings
from strategies.plugins.words import learn
from strategies.recipes.recipe import Recipe

_ARGUMENTS = {"score": ("game", "move"), "choose": ("game",)}
_VIEWS = {view.__name__: view for view in (views.Game, views.Player, views.Move)}
_lock = threading.RLock()


class _WrongResult(Exception):
    """The user's function returned something that is of no use."""


class Plugin:
    """A user's file, which has been run and, if it asks for that, compiled."""

    def __init__(self, source: str, file: str) -> None:
        self.file = file
        self._line: int | None = None  # where the function begins
        self._module = module = ModuleType(
            f"anasim_strategy_{id(self):x}"
        )  # never the file's name, which may be `random`
        module.__file__ = file
        sys.modules[module.__name__] = module
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        try:
            self.tree = _without_caching(ast.parse(source, file))
            exec(compile(self.tree, file, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise BadInput(self._told(error)) from error
        self.description = " ".join((ast.get_docstring(self.tree) or "").partition("\n")[0].split())
        self._name, self._function, self.native = self._find_function(module)
        if not self.native:
            _uncompile(module)
        self._choose = views.by_score(self._checked_score) if self._name == "score" else self._function

    def _find_function(self, module: ModuleType) -> tuple[str, Callable[..., Any], bool]:
        names = [name for name in _ARGUMENTS if callable(getattr(module, name, None))]
        if len(names) != 1:
            wanted = "one function, score(game, move) or choose(game)"
            raise BadInput(f"{self._at(None)}: it must define {wanted}{', not both' if names else ''}")
        name, given = names[0], getattr(module, names[0])
        function = getattr(given, "py_func", given)
        self._line = getattr(getattr(function, "__code__", None), "co_firstlineno", None)
        try:
            inspect.signature(function).bind(*_ARGUMENTS[name])
        except (TypeError, ValueError):
            raise BadInput(f"{self._at(self._line)}: write {name}({', '.join(_ARGUMENTS[name])})") from None
        return name, function, function is not given

    def check(self, rulebook: Rulebook) -> None:
        """Refuse the file now, rather than in the middle of a run."""
        for line, problem in misspellings(self.tree, rulebook):
            raise BadInput(f"{self._at(line)}: {problem}")
        _ = self._compiled

    @functools.cached_property
    def _compiled(self) -> tuple[int, Any]:
        if not self.native:
            return 0, None
        from strategies.plugins.native import compiled

        try:
            with NO_WARNINGS:
                made = compiled(self._function, self._name == "score")
        except Exception as error:
            raise BadInput(self._told_by_numba(str(error))) from error
        if made is None:
            wanted = "a number" if self._name == "score" else "one of game.moves"
            raise BadInput(f"{self._at(self._line)}: {self._name} must always return {wanted}")
        _uncompile(self._module)  # for `explain`
        return made

    def prepare(self, rulebook: Rulebook, strategy: StrategyState) -> None:
        """Put the file in front of the strategy that is prepared so far."""
        ready = move_scores_of(strategy)
        for item, code in zip(rulebook.item_keys, learn(rulebook.item_keys.values()), strict=True):
            ready.items[item] = code
        for place, code in enumerate(learn(rulebook.condition_keys)):
            ready.conditions[place] = code
        for place, code in enumerate(learn(rulebook.endgame_keys)):
            ready.endgame_cards[place] = code
        with _lock:
            ready.function = self._compiled[0]
        address = choose_by_plugin.address
        strategy.fallback, strategy.choose = strategy.choose, address if self.native else 0

    def ask(self, table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
        """The place of the move that the function picks when it runs as plain Python."""
        if not self.native:
            choose_by_plugin(table, rules, moves, strategy)
        try:
            move = self._choose(views.Game(table, rules, moves, strategy, 0, 0))
            legal = list(itertools.islice(moves.moves, moves.count))
            if not isinstance(move, views.Move) or move._number not in legal:
                shown = "a move of an earlier decision" if isinstance(move, views.Move) else repr(move)[:60]
                raise _WrongResult(f"choose picked an illegal move: {shown} is not one of game.moves")
        except (Exception, SystemExit) as error:
            raise KernelFault(self._told(error)) from error
        return legal.index(move._number)

    def explain(self, table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> str:
        """Compiled code knows no lines, so a decision at which it raised is made again in plain Python."""
        try:
            self.ask(table, rules, moves, strategy.copy())
        except KernelFault as fault:
            return str(fault)
        return f"{self._at(self._line)}: {self._name} raised an exception, but only when compiled"

    def _checked_score(self, game: views.Game, move: views.Move) -> Any:
        value = self._function(game, move)
        if not isinstance(value, numbers.Real) and not hasattr(value, "dtype"):
            raise _WrongResult(f"score must return a number, but gave {repr(value)[:60]} for {move!r}")
        return value

    def _at(self, line: int | None) -> str:
        return f"{file_name(self.file)}, line {line}" if line else file_name(self.file)

    def _told(self, error: BaseException) -> str:
        if isinstance(error, SyntaxError) and error.filename == self.file:
            return f"{self._at(error.lineno)}: {error.msg}"
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.file]
        text = f"{type(error).__name__}: {error}".removeprefix("_WrongResult: ").removesuffix(": ")
        if isinstance(error, AttributeError) and isinstance(error.obj, views.View) and error.name:
            text = _no_such(type(error.obj), error.name)
        return f"{self._at(lines[-1] if lines else self._line)}: {' '.join(text.split())}"

    def _told_by_numba(self, message: str) -> str:
        message = re.sub(r"\x1b\[[0-9;]*m", "", message)
        stem = re.escape(self.file.replace("\\", "/").rpartition("/")[2])
        place = re.search(rf'{stem}", line (\d+)|{stem} \((\d+)\)', message)
        causes = [line.strip() for line in message.splitlines() if not line.startswith("Failed in")]
        cause = next(filter(None, causes), "numba gives no reason")
        if missing := re.match(r"Unknown attribute '(\w+)' of type (Game|Player|Move)$", cause):
            cause = _no_such(_VIEWS[missing[2]], missing[1])
        elif changed := re.match(r"No definition for lowering (Game|Player|Move)\.(\w+) =", cause):
            nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.Attribute))
            lines = (
                node.lineno for node in nodes if node.attr == changed[2] and isinstance(node.ctx, ast.Store)
            )
            return f"{self._at(next(lines, self._line))}: a strategy cannot change a {changed[1]}"
        elif "Cannot determine Numba type of <class 'function'>" in cause:
            cause = f"{cause.partition(':')[0]}: a function that it calls needs @njit too"
        elif cause.startswith("No implementation") and (call := re.search(r">>> (.*)", message)):
            cause = f"numba has no {call[1]}"
        return f"{self._at(int(place[1] or place[2]) if place else self._line)}: does not compile: {cause}"


def _no_such(view: type, name: str) -> str:
    known = [each for each in vars(view) if not each.startswith("_")]
    return f"a {view.__name__} has no {name!r}: {suggest(name, known)}"


def _uncompile(module: ModuleType) -> None:
    """Python cannot hand a view to compiled code, so the file's `@njit` helpers become plain Python too."""
    vars(module).update(
        {name: value.py_func for name, value in vars(module).items() if hasattr(value, "py_func")}
    )


def _without_caching(tree: ast.Module) -> ast.Module:
    """`@njit(cache=True)` needs a file on disk, which a stored strategy lacks, and would go stale."""
    for node in ast.walk(tree):
        for decorator in getattr(node, "decorator_list", ()):
            if isinstance(decorator, ast.Call) and ast.unparse(decorator.func).endswith("jit"):
                decorator.keywords = [keyword for keyword in decorator.keywords if keyword.arg != "cache"]
    return tree


_loaded = functools.cache(Plugin)


def load_plugin(recipe: Recipe) -> Plugin:
    """Each text is run once in a process, and stays loaded, since strategies hold the address of its code."""
    with _lock:
        return _loaded(recipe.source, recipe.path or recipe.file)


def ask_plugin(recipe: Recipe, table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    return load_plugin(recipe).ask(table, rules, moves, strategy)


def explain_plugin(recipe: Recipe, table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> str:
    return load_plugin(recipe).explain(table, rules, moves, strategy)
