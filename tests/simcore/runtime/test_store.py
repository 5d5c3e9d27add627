"""Reading a run's files."""

import io
import threading
from pathlib import Path

import pyarrow as pa

from simcore.runtime.store import encode, read_chunk


def test_only_the_calling_thread_reads_a_chunk(monkeypatch):
    """A thread of pyarrow's that held the file at Python's exit would abort the process."""
    table, readers = pa.table({name: range(50_000) for name in ("game", "seat", "score")}), set()

    class Watched(io.BytesIO):
        def read(self, *size):
            readers.add(threading.get_ident())
            return super().read(*size)

    content = encode({"players": table})["players"]
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_: Watched(content))
        found = read_chunk(Path("run"), "players", range(50_000))
    assert found.equals(table) and readers == {threading.get_ident()}
