"""From `@kernel` functions to machine code, through numba.

Left alone, numba optimises and assembles each function together with all that it calls, so a deep rule
is compiled many times over. Here a function stops at LLVM's intermediate form, and an entry links what
it needs, then optimises and assembles it once.
"""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, get_origin

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import compiler, config, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from simcore.jit import vectors  # noqa: F401  importing it teaches numba about lanes
from simcore.jit.cache import target_machine
from simcore.jit.calls import kept_apart, kernel_functions
from simcore.jit.intrinsics import unroll_each
from simcore.jit.lanes import Lanes, Numbers
from simcore.jit.record import Row
from simcore.jit.references import value_type

_PLAIN: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}
_declared: set[Callable[..., Any]] = set()
_compiled: dict[Any, Any] = {}


class _Fragment(JITCodeLibrary):
    """One function's intermediate form, and the fragments that it calls."""

    can_raise = False

    def add_ir_module(self, module: ir.Module) -> None:
        unroll_each(module)
        for function in module.functions:
            # Some virtual machines foresee no jump through a table, but they do foresee comparisons.
            set.add(function.attributes, '"no-jump-tables"="true"')  # llvmlite knows no such attribute
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def whole(self) -> Any:
        """A module that holds this function and everything under it."""
        module = self._final_module.clone()
        fragments: list[Any] = [self]
        others: list[Any] = []
        for fragment in fragments:
            for library in fragment._linking_libraries:
                found = fragments if isinstance(library, _Fragment) else others
                if library not in found:
                    found.append(library)
        for fragment in fragments[1:]:
            module.link_in(fragment._final_module, preserve=True)
        for library in others:
            module.link_in(library._get_module_for_linking(), preserve=True)
        return module

    def _get_module_for_linking(self) -> Any:
        """What numba takes when a user's own `@njit` function calls this one."""
        module = self.whole()
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        return module


class _Pipeline(compiler.CompilerBase):
    """numba's passes, less those for arrays, closures and literals, which the kernel does without."""

    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            typed_passes.NopythonTypeInference,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            manager.add_pass(step)
        manager.finalize()
        return [manager]


def _numba_type(annotation: Any) -> Any:
    return _PLAIN[annotation] if annotation in _PLAIN else value_type(annotation)


def _follows_call(annotation: Any) -> bool:
    return annotation in (Lanes, Numbers) or get_origin(annotation) is Row


def _signature(function: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """The annotated signature. Rows and lanes take their types from the call: annotations have no length."""
    declared = inspect.signature(function)
    given = declared.bind_partial(*args, **keywords).arguments
    parameters = tuple(
        types.unliteral(given[name]) if _follows_call(one.annotation) else _numba_type(one.annotation)
        for name, one in declared.parameters.items()
    )
    if _follows_call(declared.return_annotation):
        return _compile(function, parameters, None).signature.replace(pysig=declared)
    return _numba_type(declared.return_annotation)(*parameters).replace(pysig=declared)


def _compile(function: Callable[..., Any], parameters: Any, result: Any) -> Any:
    key = (function, parameters)
    if key not in _compiled:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = flags.boundscheck = False
        flags.error_model = "numpy"
        target = cpu_target.target_context
        fragment = _Fragment(target.codegen(), function.__qualname__)
        _compiled[key] = compiler.compile_extra(
            cpu_target.typing_context,
            target,
            function,
            parameters,
            result,
            flags,
            {},
            library=fragment,
            pipeline_class=_Pipeline,
        )
        fragment.can_raise = _raises(function) or any(
            getattr(library, "can_raise", False) for library in fragment._linking_libraries
        )
    return _compiled[key]


def _raises(function: Callable[..., Any]) -> bool:
    """Whether an exception can start in this very function: by `raise`, in an entry, or on a bad index."""
    steps = {(step.opname, step.argval) for step in dis.get_instructions(function)}
    return bool(config.BOUNDSCHECK or steps & {("RAISE_VARARGS", 1), ("LOAD_GLOBAL", "call")})


def _by_registers(context: Any, module: Any, compiled: Any, signature: Any, apart: bool) -> Any:
    """The function with its result in a register. numba's convention returns a status, and uses memory."""
    name = compiled.fndesc.llvm_func_name
    if f"{name}.direct" not in module.globals:
        compiled.library.get_function(name).add_function_attribute("alwaysinline")
        result, *parameters = map(context.get_value_type, (signature.return_type, *signature.args))
        direct = ir.Function(module, ir.FunctionType(result, parameters), f"{name}.direct")
        direct.linkage = "linkonce_odr"
        if apart:
            direct.attributes.add("noinline")
        builder = ir.IRBuilder(direct.append_basic_block())
        builder.ret(context.call_internal_no_propagate(builder, compiled.fndesc, signature, direct.args)[1])
    return module.globals[f"{name}.direct"]


def _declare(function: Callable[..., Any]) -> None:
    class Template(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            return _signature(function, *args, **keywords)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = _compile(function, signature.args, signature.return_type)
        context.add_linking_libs([result.library])
        if result.library.can_raise:
            return context.call_internal(builder, result.fndesc, signature, args)
        direct = _by_registers(context, builder.module, result, signature, function in kept_apart)
        return builder.call(direct, args)

    infer_global(function)(Template)
    lower_builtin(function, types.VarArg(types.Any))(lower)


def declare_kernel_functions() -> None:
    """Make every `@kernel` function imported so far known to numba."""
    for function in kernel_functions:
        if function not in _declared:
            _declared.add(function)
            _declare(function)
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()


@contextmanager
def _no_added_branches() -> Iterator[None]:
    """For x86, LLVM turns some conditional moves into branches, which a game's chance makes hard to foresee.

    The option is the whole process's, so it is put back for the user's own numba code.
    """
    if not llvm.get_process_triple().startswith("x86"):  # LLVM exits on an option that it does not know
        yield
        return
    llvm.set_option("anasim", "-x86-cmov-converter=false")
    try:
        yield
    finally:
        llvm.set_option("anasim", "-x86-cmov-converter=true")


@global_compiler_lock
def object_code(function: Callable[..., int], symbol: str) -> bytes:
    """Compile a function and all that it calls into an object file that defines only `symbol`."""
    declare_kernel_functions()
    signature = _signature(function)
    result = _compile(function, signature.args, signature.return_type)
    module = result.library.whole()
    for value in (*module.functions, *module.global_variables):
        if value.name == result.fndesc.llvm_func_name:
            value.name = symbol
        elif not value.is_declaration:
            value.linkage = "internal"
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_interleaving = False  # loops are short: this only adds code
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    with _no_added_branches():
        return bytes(machine.emit_object(module))
