import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from data.prepare import checksum, fetch, read_copy, write_counts
from syllabify_lsp.core import SyllabifyError
from trainer.corpora import Corpus, pinned_corpora

FILES = {"LICENSE": b"Free.\n", "poems/old pond.txt": b"an old silent pond\r\n"}
CORPUS = Corpus("basho/haiku", "0" * 40, checksum(FILES), "LICENSE poems/*.txt")


def archive_of(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(f"haiku-{CORPUS.commit}/{path}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A loopback server's address, and the file that it serves as the corpus's archive."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    archive = tmp_path / f"served/{CORPUS.repository}/archive/{CORPUS.commit}.tar.gz"
    archive.parent.mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", archive
        server.shutdown()


def test_the_pinned_files_alone_are_downloaded_and_only_once(host, tmp_path):
    address, archive = host
    archive.write_bytes(archive_of(FILES | {"build.sh": b"make"}))
    fetch(CORPUS, address, tmp_path / "corpora")
    archive.unlink()
    fetch(CORPUS, address, tmp_path / "corpora")
    assert read_copy(CORPUS._replace(files="*"), tmp_path / "corpora") == FILES


@pytest.mark.parametrize(
    ("served", "message"),
    [
        (None, "cannot download: HTTP Error 404"),
        (b"<html>", "cannot download"),
        (archive_of(FILES)[:90], "cannot download"),
        (archive_of(FILES | {"LICENSE": b"Not free.\n"}), "differ from the pinned"),
        (archive_of(FILES | {"poems/../../stray.txt": b""}), "differ from the pinned"),
    ],
    ids=["missing", "no archive", "cut short", "changed", "stray path"],
)
def test_a_bad_download_writes_nothing(host, tmp_path, served, message):
    address, archive = host
    if served:
        archive.write_bytes(served)
    with pytest.raises(SyllabifyError, match=f"{CORPUS.commit}.tar.gz: .*{message}"):
        fetch(CORPUS, address, tmp_path / "corpora")
    assert not (tmp_path / "corpora").exists()


def test_a_local_copy_is_checked_too(tmp_path):
    root = tmp_path / "copy" / CORPUS.repository
    (root / "poems").mkdir(parents=True)
    with pytest.raises(SyllabifyError, match="haiku: the files are missing"):
        fetch(CORPUS, tmp_path / "copy", tmp_path / "corpora")
    for path, content in FILES.items():
        (root / path).write_bytes(content)
    fetch(CORPUS, tmp_path / "copy", tmp_path / "corpora")
    assert read_copy(CORPUS, tmp_path / "corpora") == FILES


def test_every_corpus_is_pinned():
    pins = pinned_corpora().values()
    assert {(len(corpus.commit), len(corpus.sha256)) for corpus in pins} == {(40, 64)}


def test_a_tenth_of_the_words_is_held_out(tmp_path):
    write_counts(tmp_path)
    train, held_out = (
        dict(row.split("\t") for row in (tmp_path / name).read_text().splitlines())
        for name in ("train.txt", "val.txt")
    )
    assert not train.keys() & held_out.keys()
    assert len(held_out) / (len(train) + len(held_out)) == pytest.approx(0.1, abs=0.005)
    assert (train | held_out)["syllable"] == "3"
