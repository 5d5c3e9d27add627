from tests.plugging.conftest import command, write

__all__ = ["command", "write"]
