"""Compiling a user's `@njit` function: the views become structures of pointers, and words numbers."""

import inspect
import operator
from collections.abc import Callable
from typing import Any

from numba import njit, types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import (
    box,
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
    type_callable,
)

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit.compiler import declare_kernel_functions
from simcore.jit.references import value_type
from strategies.plugins import views
from strategies.plugins.words import code_of, word

_RECORDS = {"_table": Table, "_rules": Rules, "_moves": Moves, "_strategy": StrategyState}
_MEMBERS = {name: value_type(record) for name, record in _RECORDS.items()}
_DECISION = tuple(_MEMBERS.values())
_MEMBERS |= {"_place": types.int64, "_number": types.int64}
_INNER = {"no_cfunc_wrapper": True, "forceinline": True}


# ---- Words


class _Word(types.Type):
    pass


WORD = _Word("word")
_TEXTS = (_Word, types.StringLiteral, types.UnicodeType)
_spelt_out = njit(code_of)


@register_model(_Word)
class _WordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Word) -> None:
        super().__init__(manager, kind, cgutils.intp_t)


@intrinsic
def _as_word(_: Any, code: Any) -> Any:
    return WORD(types.int64), lambda context, builder, signature, args: args[0]


@intrinsic
def _as_code(_: Any, text: Any) -> Any:
    return types.int64(WORD), lambda context, builder, signature, args: args[0]


@overload(word, jit_options=_INNER, strict=False)
def _word(code: Any) -> Any:
    return lambda code: _as_word(code)


@overload(code_of, jit_options=_INNER, strict=False, prefer_literal=True)
def _code_of(text: Any) -> Any:
    if isinstance(text, types.StringLiteral):
        code = code_of(text.literal_value)
        return lambda text: code
    return (lambda text: _as_code(text)) if text == WORD else (lambda text: _spelt_out(text))


@overload(operator.eq, jit_options=_INNER, strict=False, prefer_literal=True)
def _equal(a: Any, b: Any) -> Any:
    if WORD in (a, b) and isinstance(a, _TEXTS) and isinstance(b, _TEXTS):
        return lambda a, b: code_of(a) == code_of(b)
    if isinstance(a, _View) and a == b:
        return lambda a, b: a._number == b._number


@overload(operator.ne, jit_options=_INNER, strict=False, prefer_literal=True)
def _unequal(a: Any, b: Any) -> Any:
    if WORD in (a, b) or isinstance(a, _View):
        return lambda a, b: not a == b


@overload(operator.contains, strict=False)
def _among(texts: Any, text: Any) -> Any:
    def among(texts: Any, text: Any) -> bool:
        for each in texts:
            if each == text:
                return True
        return False

    return among if text == WORD and isinstance(texts, types.UniTuple | types.List) else None


@overload(bool, strict=False)
def _applies(text: Any) -> Any:
    return (lambda text: code_of(text) != 0) if text == WORD else None


@box(_Word)
def _box_word(kind: _Word, code: Any, c: Any) -> Any:
    """So that `print` shows the text."""
    function, number = c.pyapi.unserialize(c.pyapi.serialize_object(word)), c.box(types.int64, code)
    text = c.pyapi.call_function_objargs(function, (number,))
    c.pyapi.decref(function)
    c.pyapi.decref(number)
    return text


# ---- Views


class _View(types.Type):
    pass


class _ViewModel(models.StructModel):
    def __init__(self, manager: Any, kind: _View) -> None:
        super().__init__(manager, kind, [(name[1:], member) for name, member in _MEMBERS.items()])


def _construct(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    view = cgutils.create_struct_proxy(signature.return_type)(context, builder)
    for (name, kind), value, given in zip(_MEMBERS.items(), args, signature.args, strict=True):
        setattr(view, name[1:], context.cast(builder, value, given, kind))
    return view._getvalue()


def _itself(function: Callable[..., Any]) -> Callable[..., Any]:
    """What `overload` wants, to compile a function from its own text."""

    def choose(*args: Any) -> Any:
        return function

    choose.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    return choose


def _declare_view(view: type[views.View]) -> _View:
    family: Any = type(f"_{view.__name__}", (_View,), {})
    kind = family(view.__name__)
    register_model(family)(_ViewModel)
    for name in _MEMBERS:
        make_attribute_wrapper(family, name[1:], name)
    type_callable(view)(lambda _: lambda table, rules, moves, strategy, place, number: kind)
    lower_builtin(view, types.VarArg(types.Any))(_construct)
    for name, member in vars(view).items():
        if isinstance(member, property) and member.fget:
            overload_attribute(family, name, jit_options=_INNER, strict=False)(_itself(member.fget))
        elif not name.startswith("_"):
            options = {"jit_options": _INNER, "strict": False, "prefer_literal": True}
            overload_method(family, name, **options)(_itself(member))
    return kind


GAME, _, MOVE = map(_declare_view, (views.Game, views.Player, views.Move))
for _helper in views.helpers:
    overload(_helper, jit_options=_INNER, strict=False, prefer_literal=True)(_itself(_helper))


@global_compiler_lock
def compiled(function: Callable[..., Any], scores: bool) -> tuple[int, Any] | None:
    """The address of an entry that asks a user's `score` or `choose`, and what keeps that code alive.

    None if the function may return the wrong thing. Raises numba's errors if it does not compile.
    """
    declare_kernel_functions()
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    own = njit((GAME, MOVE) if scores else (GAME,), boundscheck=True, forceinline=True, **options)(function)
    result = own.nopython_signatures[0].return_type
    if not (isinstance(result, types.Integer | types.Float | types.Boolean) if scores else result == MOVE):
        return None
    choose, game = njit(**options)(views.by_score(own)) if scores else own, views.Game

    def ask(table: Any, rules: Any, moves: Any, strategy: Any) -> int:
        return choose(game(table, rules, moves, strategy, 0, 0))._place

    made = njit(types.int64(*_DECISION), **options)(ask).overloads[_DECISION]
    return made.library.get_pointer_to_function(made.fndesc.llvm_func_name), made
