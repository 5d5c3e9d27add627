"""The networks that this process knows, by digest, and their files."""

from pathlib import Path

from simcore.errors import BadInput
from simcore.lookup import find_name
from simcore.userfiles import file_name, read_bytes
from strategies.learned.network import LARGEST_FILE, Network

SHIPPED = Path(__file__).with_name("weights")
SUFFIX = ".npz"

_known: dict[str, Network] = {}
_spellings: dict[str, str] = {}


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
    if Path(name_or_file).suffix:
        path = folder / name_or_file
        spelt = str(path.resolve())
    else:
        spelt = find_name(name_or_file, sorted(path.stem for path in SHIPPED.glob(f"*{SUFFIX}")), "network")
        path = SHIPPED / f"{spelt}{SUFFIX}"
    digest = remember(_read(path))
    _spellings[digest] = spelt
    return digest


def place_in_folder(digest: str) -> str:
    return f"networks/{digest}{SUFFIX}"


def restore_network(digest: str, folder: Path) -> None:
    """Get to know the copy that a run or a checkpoint keeps."""
    if not digest.isalnum():
        raise BadInput("the stored strategy is damaged")
    network = _read(path := folder / place_in_folder(digest))
    if network.digest != digest:
        raise BadInput(f"{file_name(path)}: it is not the network that played here")
    remember(network)
