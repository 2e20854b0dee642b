"""Fetch the public corpora, list CMUdict's syllable counts and compile the lexicon."""

import argparse
import hashlib
import tarfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from syllabify_lsp.core import SyllabifyError
from trainer.build import build
from trainer.corpora import Corpus, pinned_corpora
from trainer.paths import CORPORA, PREPARED
from trainer.words.sources import counts

GITHUB = "https://github.com"

Files = dict[str, bytes]  # by their paths in the repository


def checksum(files: Files) -> str:
    """Of the files' names and contents, since GitHub's archives of one commit may differ."""
    listing = (f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    return hashlib.sha256("".join(listing).encode()).hexdigest()


def read_copy(corpus: Corpus, folder: Path) -> Files:
    files = corpus.files_under(folder / corpus.repository)
    return {path: file.read_bytes() for path, file in files.items()}


def download(corpus: Corpus, url: str) -> Files:
    files = {}
    try:
        with urlopen(url, timeout=60) as reply, tarfile.open(fileobj=reply, mode="r|gz") as archive:
            for member in archive:
                path = member.name.partition("/")[2]
                if member.isfile() and corpus.includes(path):
                    content = archive.extractfile(member)
                    assert content
                    files[path] = content.read()
    except (OSError, HTTPException, tarfile.TarError) as error:
        raise SyllabifyError(f"{url}: cannot download: {error}") from None
    return files


def fetch(corpus: Corpus, origin: Path | str, folder: Path) -> None:
    """Put the corpus in `folder`, from a local copy or from a host. Only checked files are kept."""
    if checksum(read_copy(corpus, folder)) == corpus.sha256:
        return
    if isinstance(origin, Path):
        place, files = str(origin / corpus.repository), read_copy(corpus, origin)
    else:
        place = f"{origin}/{corpus.repository}/archive/{corpus.commit}.tar.gz"
        files = download(corpus, place)
    if checksum(files) != corpus.sha256:
        raise SyllabifyError(f"{place}: the files are missing or differ from the pinned ones")
    for path, content in files.items():
        file = folder / corpus.repository / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def write_counts(folder: Path) -> None:
    """Two files of words and their counts, on the split that our models share."""
    lists = {"train.txt": counts("train", "development"), "val.txt": counts("held-out")}
    for name, listed in lists.items():
        (folder / name).write_text("".join(f"{word}\t{n}\n" for word, n in listed.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--from",
        dest="copy",
        type=Path,
        metavar="FOLDER",
        help="read the corpora from FOLDER/OWNER/REPOSITORY, not from GitHub",
    )
    origin = parser.parse_args().copy or GITHUB
    try:
        for corpus in pinned_corpora().values():
            print(corpus.repository)
            fetch(corpus, origin, CORPORA)
        write_counts(PREPARED)
        build(["lexicon"])
    except (SyllabifyError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
