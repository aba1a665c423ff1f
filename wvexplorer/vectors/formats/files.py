"""Open word vectors, in the format that a file's content shows."""

import hashlib
import re
from pathlib import Path

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.version import __version__
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.binary import is_binary, read_binary
from wvexplorer.vectors.formats.container import MAGIC, damaged
from wvexplorer.vectors.formats.fasttext import is_fasttext, read_fasttext
from wvexplorer.vectors.formats.source import open_source, zip_members
from wvexplorer.vectors.formats.text import find_layout, read_lines
from wvexplorer.vectors.formats.wvx import read_wvx

_READERS = {
    "word2vec text": read_lines,
    "GloVe text": read_lines,
    "Embedding Projector": read_lines,
    "word2vec binary": read_binary,
    "fastText binary": read_fasttext,
}
_REFUSALS = {
    "pickle": "is a Python pickle (as gensim's own models are), which could run harmful code and is never opened; "
    "if you trust it, convert it in Python, for gensim with "
    "model.wv.save_word2vec_format('vectors.bin', binary=True), and open the result.",
    "NumPy": "is a NumPy array, which has no words; convert it to text, with a word and its numbers on each line.",
    "wvx": "is a packed .wvx model; unpack it and open the result.",
    "empty": "is empty; copy or download it again.",
    "": "does not hold word vectors; choose a .wvx, word2vec, GloVe or fastText file, or a table with a word and then "
    "only numbers in each row, or else open it as texts.",
}
_PICKLE = re.compile(rb"\x80[\x02-\x05]|\([dl]p[01]\n|[\]}]q[\x00\x01]|c(copy_reg|gensim|numpy)[\w.]*\n\w+\n[pq]")


def load_vectors(
    path: str | Path, limit: int | None = None, *, encoding: str | None = None, progress: Progress | None = None
) -> Embedding:
    """Open a .wvx, word2vec, GloVe or fastText file, packed or not, or only its first `limit` words."""
    path, progress = Path(path).expanduser(), progress or Progress()
    if limit is not None and limit < 1:
        raise UserError(f"Cannot open the first {limit} words; ask for at least 1.")
    _check_encoding(encoding)
    if not path.is_file():
        cause, other = ("is a folder", ", or train on its texts first") if path.is_dir() else ("does not exist", "")
        raise UserError(f"“{path}” {cause}; choose a file of word vectors{other}.")
    member = _only_member(path)
    with open_source(path, progress, member) as source:
        kind, _ = _recognise(source.head)
        if kind == "wvx" and not source.packed:
            return read_wvx(path, limit)
        if kind not in _READERS:
            if not kind and path.suffix.lower() == ".wvx":
                raise damaged(path)
            raise UserError(f"“{path.name}” {_REFUSALS[kind]}")
        model = _READERS[kind](source, limit, encoding)
    origin = {"name": path.name, "format": kind, "size": source.size, "limit": limit}
    origin["sha256_of_start"] = hashlib.sha256(source.head).hexdigest()
    for note in model.provenance["notes"]:
        progress.notice(note)
    name = re.sub(r"(\.(txt|vec|bin|tsv|csv))?(\.(gz|bz2|xz|zip))?$", "", path.name, count=1, flags=re.IGNORECASE)
    return model.replace(
        name=name or path.name, provenance={"version": __version__, "source": origin, **model.provenance}
    )


def looks_like_vectors(path: str | Path) -> bool:
    """Whether a file is for `load_vectors`, to open or to explain, rather than texts."""
    path = Path(path)
    if not path.is_file():
        return False
    try:
        members = zip_members(path) or []
        return path.suffix.lower() == ".wvx" or _is_torch(members) or _certain(path, members[0] if members else None)
    except (UserError, OSError):
        return False


def _recognise(head: bytes) -> tuple[str, bool]:
    """The format of a file that begins with `head`, and whether it could be nothing else."""
    if head.startswith(MAGIC):
        return "wvx", True
    if is_fasttext(head):
        return "fastText binary", True
    if _PICKLE.match(head):
        return "pickle", True
    if head.startswith(b"\x93NUMPY"):
        return "NumPy", True
    if layout := find_layout(head):
        if layout.wordless:
            return "Embedding Projector", layout.certain
        return "GloVe text" if layout.promised is None else "word2vec text", layout.certain
    if is_binary(head):
        return "word2vec binary", True
    return "" if head.strip() else "empty", False


def _certain(path: Path, member: str | None) -> bool:
    with open_source(path, Progress(), member) as source:
        return _recognise(source.head)[1]


def _is_torch(members: list[str]) -> bool:
    return any(member.endswith("/data.pkl") for member in members)


def _only_member(path: Path) -> str | None:
    """The file of vectors in a zip archive."""
    members = zip_members(path)
    if not members:
        return None
    if _is_torch(members):
        raise UserError(f"“{path.name}” {_REFUSALS['pickle']}")
    found = [member for member in members[:8] if _certain(path, member)]
    if len(found) > 1 and len({Path(member).stem for member in found}) > 1:
        names = ", ".join(f"“{member}”" for member in sorted(found))
        raise UserError(f"“{path.name}” holds several sets of vectors ({names}); unpack it and open one of them.")
    return (found or members)[0]


def _check_encoding(encoding: str | None) -> None:
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, UnicodeError):
        raise UserError(f"There is no encoding “{encoding}”; try utf-8 or windows-1252.") from None
