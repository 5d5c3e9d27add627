"""A lab that is open: its folder, and what its parts keep running."""

import contextlib
import threading
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

import flask

from analysis.lab.folder import Folder
from analysis.lab.variants import PRINTED, Variants
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.runtime.folders import folder_named, lock_folder

Service = TypeVar("Service")


class Lab(contextlib.ExitStack):
    """`writing` is held while any request but a GET is answered, so two tabs never change things at once."""

    def __init__(self, folder: FilePath) -> None:
        super().__init__()
        self.folder = Folder(folder_named(folder, "--folder"))
        self.variants = Variants(self.folder)
        self.writing = threading.RLock()
        self._services: dict[Any, Any] = {}
        self._making = threading.RLock()

    def __enter__(self) -> Self:
        root = self.folder.root
        try:
            root.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise BadInput(f"--folder {root} is a file, not a folder") from None
        except OSError as error:
            raise BadInput(f"--folder {root} cannot be written: {error.strerror}") from None
        self.enter_context(lock_folder(root, "--folder"))
        return self

    def service(self, kind: Callable[["Lab"], Service]) -> Service:
        """The lab's one object of a class, made on first use. It may `callback` to be told of the end."""
        with self._making:
            if kind not in self._services:
                self._services[kind] = kind(self)
            return cast(Service, self._services[kind])


def current_lab() -> Lab:
    return cast(Lab, flask.current_app.extensions["lab"])


def current_variant() -> str:
    """The one that the request names, in its address or its form."""
    return flask.request.values.get("variant", PRINTED)
