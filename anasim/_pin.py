"""Keep a user's own `analysis.py` or `strategies/` from standing in for anasim's packages."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

PACKAGES = ("simcore", "strategies", "analysis", "cli")
HOME = Path(__file__).parent.parent


class _Finder:
    """Finds those packages beside `anasim`, whatever comes first on `sys.path`."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(HOME)]) if name in PACKAGES else None


def pin_packages() -> None:
    for name in PACKAGES:
        if name in sys.modules and not _is_ours(name):
            raise ImportError(
                f"anasim has a module named {name!r}, but another of that name is already imported: "
                f"{sys.modules[name]!r}. Rename that one."
            )
    sys.meta_path.insert(0, _Finder)


def _is_ours(name: str) -> bool:
    ours, file = _Finder.find_spec(name), getattr(sys.modules[name], "__file__", None)
    return bool(ours and ours.origin and file and Path(file).resolve() == Path(ours.origin).resolve())
