"""Fetching public corpora from those who publish them."""

import hashlib
import tomllib
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from extract.documents import Record
from extract.errors import KgError
from extract.readers.corpora.files import MAX_UNPACKED_BYTES, File, unpack


class Download(Record):
    """The file at `url` goes to `to`. If it is an archive, the `members` of its one top folder go there."""

    url: str
    to: str
    members: tuple[str, ...] = ()
    root: str = ""


class PublicCorpus(Record):
    """A corpus that `kg corpus get` can fetch, with its credit and terms."""

    about: str
    credit: str
    terms: str
    sha256: str
    downloads: tuple[Download, ...]


def catalogue() -> dict[str, PublicCorpus]:
    listed = tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text(encoding="utf-8"))
    return {name: PublicCorpus.model_validate(entry) for name, entry in listed.items()}


def content_checksum(folder: Path) -> str:
    """A checksum of names and contents, since GitHub packs one commit differently from time to time."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    lines = (f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n" for name in names)
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _download(url: str, path: Path) -> None:
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=60) as response, path.open("wb") as file:
            if response.is_error:
                raise KgError(f"{url} answered {response.status_code}. The corpus may have moved.")
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > MAX_UNPACKED_BYTES:
                    raise KgError(f"{url} sends over 2 GiB, which cannot be this corpus.")
    except httpx.HTTPError as error:
        raise KgError(f"Could not download {url} ({error}). Check the network and try again.") from error


def fetch(corpus: PublicCorpus, folder: Path) -> None:
    """Download a corpus, whole or not at all, into a folder that is new or empty."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise KgError(f"{folder} is not empty. Name a new folder.")
    with TemporaryDirectory(dir=folder, prefix=".") as scratch:
        staged = Path(scratch, "corpus")
        for number, download in enumerate(corpus.downloads):
            path = Path(scratch, f"{number}.zip")
            _download(download.url, path)
            moves = {path: staged / download.to}
            if download.members:
                unpacked = unpack(File(path, download.url), Path(scratch, str(number))).path
                moves = {
                    member: staged / download.to / member.relative_to(root)
                    for root in unpacked.glob(f"*/{download.root}".rstrip("/"))
                    for pattern in download.members
                    for member in root.glob(pattern)
                }
            for source, target in moves.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
        if (found := content_checksum(staged)) != corpus.sha256:
            raise KgError(
                f"The files from {corpus.downloads[0].url} have the checksum {found[:12]}, not "
                f"{corpus.sha256[:12]}, so none was kept. Try again: if it stays so, they have been changed."
            )
        (staged / "TERMS.md").write_text(f"{corpus.credit}\n\n{corpus.terms}\n", encoding="utf-8")
        for entry in staged.iterdir():
            entry.rename(folder / entry.name)
