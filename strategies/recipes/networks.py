"""The networks that this process knows, by digest, and their files."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from simcore.config.lookup import find_name
from simcore.config.userfiles import file_name, read_bytes
from simcore.errors import BadInput
from strategies.learned.network import LARGEST_FILE, Network

SHIPPED = Path(__file__).parents[1] / "weights"
FOLDER, SUFFIX = "networks", ".npz"  # of the copies that a run or a checkpoint keeps

_known: dict[str, Network] = {}
_spellings: dict[str, str] = {}
_keeping: ContextVar[tuple[Path | None, dict[str, Network]]] = ContextVar("keeping")


def remember(network: Network) -> str:
    """Returns its digest, which is what a recipe holds."""
    return _known.setdefault(network.digest, network).digest


def known(digest: str) -> Network:
    if digest not in _known:
        raise BadInput(f"the network {digest!r} is neither in a folder nor known to this process")
    return _known[digest]


def spelling(digest: str) -> str:
    """How a strategy file anywhere can name a network that was read from a file."""
    return _spellings[digest]


def _read(path: Path) -> Network:
    network = Network(read_bytes(path, LARGEST_FILE))
    try:
        if network.digest not in _known:
            network.weights()
    except BadInput as error:
        raise BadInput(f"{file_name(path)}: {error}") from None
    return network


def find_network(name_or_file: str, folder: Path) -> str:
    """The digest of a shipped network, or of a file, which is looked for from `folder`."""
    if not Path(name_or_file).suffix:
        return _find_shipped(name_or_file)
    digest = remember(_read(path := folder / name_or_file))
    _spellings[digest] = str(path.resolve())
    return digest


def _find_shipped(text: str) -> str:
    name = find_name(text, sorted(path.stem for path in SHIPPED.glob(f"*{SUFFIX}")), "network")
    (folder, copies), place = _keeping.get((None, {})), place_in_folder(name)
    if folder and (folder / place).is_file():
        return find_network(place, folder)
    network = _read(SHIPPED / f"{name}{SUFFIX}")
    copies[place], _spellings[network.digest] = network, name
    return remember(network)


@contextlib.contextmanager
def keeping_shipped(folder: Path | None) -> Iterator[dict[str, Network]]:
    """Meanwhile a shipped network's name means the copy in a folder, which a later release does not change.

    The dict collects the copies that the folder lacks, by their places in it.
    """
    copies: dict[str, Network] = {}
    token = _keeping.set((folder, copies))
    try:
        yield copies
    finally:
        _keeping.reset(token)


def place_in_folder(digest_or_name: str) -> str:
    return f"{FOLDER}/{digest_or_name}{SUFFIX}"


def restore_network(digest: str, folder: Path) -> None:
    """Get to know the copy that a run or a checkpoint keeps."""
    if not digest.isalnum():
        raise BadInput("the stored strategy is damaged")
    network = _read(path := folder / place_in_folder(digest))
    if network.digest != digest:
        raise BadInput(f"{file_name(path)}: it is not the network that played here")
    remember(network)
