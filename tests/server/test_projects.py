"""Each folder's settings, as the workspace and its files change."""

import json
import os
import shutil
import sys
import time

import pytest
from lsprotocol import types

from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.sync import did_close
from syllabify_lsp.models.pronouncer import SHIPPED, load_pronouncer
from syllabify_lsp.models.weights import save_network
from tests.benchmarks.timing import resident_megabytes
from tests.poems import WRONG

PULLS = {"workspace": {"configuration": True, "workspaceFolders": True}}
TYPO = "exlude = []\n"


def folders(*paths):
    return [{"uri": path.as_uri(), "name": path.name} for path in paths]


def opened(wire, folder, text=WRONG):
    wire.open(uri := (folder / "a.haiku").as_uri(), text)
    return uri


def count(wire, uri):
    """Of the second line, which has six syllables and ends in "sing"."""
    return int(wire.hints(uri)[1]["label"].partition("/")[0])


def answer(wire, sections):
    """Reply to the next request for settings, with the section of each scope."""
    wire.wait_until(lambda: any(it["method"] == "workspace/configuration" for it in wire.told))
    request = next(it for it in wire.told if it["method"] == "workspace/configuration")
    wire.told.remove(request)
    result = [sections.get(item.get("scopeUri")) for item in request["params"]["items"]]
    wire.send_bytes(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}).encode())


def sing(syllables):
    return {"words": {"sing": syllables}}


def wait_for_counts(wire, uris, counts):
    for _ in range(200):
        if [count(wire, uri) for uri in uris] == counts:
            return
    assert [count(wire, uri) for uri in uris] == counts


def change_folders(wire, added=(), removed=()):
    event = {"added": folders(*added), "removed": folders(*removed)}
    wire.notify("workspace/didChangeWorkspaceFolders", {"event": event})


def files_changed(wire):
    wire.notify("workspace/didChangeWatchedFiles", {"changes": []})
    wire.hints("untitled:nothing")


def messages(wire):
    return [it["params"]["message"] for it in wire.told if it["method"] == "window/showMessage"]


def save(wire, uri, word="sing", syllables=2):
    command = {"command": "syllabify.saveWord", "arguments": [uri, word, syllables]}
    wire.request("workspace/executeCommand", command)
    return messages(wire)[-1]


def test_a_stress_is_saved_and_hover_gives_it(wire, tmp_path):
    wire.initialize({}, rootUri=tmp_path.as_uri())
    uri = opened(wire, tmp_path)
    assert "saved" in save(wire, uri, "window", "win-DOW")
    assert 'window = "win-DOW"' in (tmp_path / "syllabify.toml").read_text()
    place = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": 15}}
    assert "ˈdoʊ/" in str(wire.request("textDocument/hover", place))


def test_each_root_has_its_own_settings(wire, tmp_path):
    a, b, inner, outside = (tmp_path / name for name in ("a", "a b", "a/inner", "ab"))
    wire.initialize(PULLS, rootUri=a.as_uri(), workspaceFolders=folders(a, b, inner))
    uris = [opened(wire, folder) for folder in (a / "deep", b, inner, outside)]
    answer(wire, {a.as_uri(): sing(2), b.as_uri(): sing(3), inner.as_uri(): sing(4), None: {}})
    wait_for_counts(wire, uris, [7, 8, 9, 6])
    wire.notify("workspace/didChangeConfiguration", {"settings": {"syllabify": sing(5)}})
    answer(wire, {b.as_uri(): sing(2)})
    wait_for_counts(wire, uris, [10, 7, 10, 10])


def test_a_folder_is_added_and_removed(wire, tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    wire.initialize(PULLS, rootUri=a.as_uri(), workspaceFolders=folders(a))
    uris = [opened(wire, a), opened(wire, b)]
    sections = {a.as_uri(): sing(2), b.as_uri(): sing(3)}
    answer(wire, sections)
    wait_for_counts(wire, uris, [7, 6])
    change_folders(wire, added=[b])
    answer(wire, sections)
    wait_for_counts(wire, uris, [7, 8])
    change_folders(wire, removed=[a])
    answer(wire, sections)
    wait_for_counts(wire, uris, [6, 8])


def test_the_editors_globs_start_at_a_folder_that_is_added_later(wire, tmp_path):
    wire.initialize(initializationOptions={"exclude": ["/drafts"]})
    uri = opened(wire, tmp_path / "drafts")
    assert wire.findings(uri)
    change_folders(wire, added=[tmp_path])
    wire.wait_until(lambda: not wire.diagnostics[uri]["diagnostics"])
    assert save(wire, uri).endswith(f"saved the word in {tmp_path / 'syllabify.toml'}")


def test_a_uri_may_name_localhost(wire, tmp_path):
    (tmp_path / "syllabify.toml").write_text("[words]\nsing = 2\n")
    wire.initialize()
    wire.open(uri := (tmp_path / "a.haiku").as_uri().replace("//", "//localhost"), WRONG)
    assert count(wire, uri) == 7


def test_an_error_is_shown_each_time_that_it_comes_back(wire, tmp_path):
    wire.initialize(rootUri=tmp_path.as_uri())
    for folder in (tmp_path, tmp_path / "deep"):
        opened(wire, folder)
    shown = []
    for text in [TYPO, TYPO + "# more\n", "", TYPO, "[words", TYPO]:
        (draft := tmp_path / "draft").write_text(text)
        draft.replace(tmp_path / "syllabify.toml")
        files_changed(wire)
        shown.append(len(messages(wire)))
    assert shown == [1, 1, 1, 2, 3, 4]


def test_weights_are_noticed_when_they_appear_or_are_replaced(wire, tmp_path):
    (tmp_path / "syllabify.toml").write_text('weights = "mine.weights"\n')
    path, other = tmp_path / "mine.weights", tmp_path / "other.weights"
    weights, about = load_pronouncer(None)
    swapped = weights | {"nuclei": weights["nuclei"][:, [1, 0, 2, 3]]}  # it counts consonants
    save_network(other, "pronouncer", swapped, about)
    wire.initialize()
    uri = opened(wire, tmp_path, WRONG.replace("sing", "blirk"))
    assert count(wire, uri) == 6
    assert "no such file" in messages(wire)[0]
    for source, syllables in [(other, 9), (SHIPPED, 6), (other, 9)]:
        shutil.copyfile(source, path)
        os.utime(path, (0, 0))
        files_changed(wire)
        assert count(wire, uri) == syllables


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("syllabify.toml", TYPO, "exlude"),
        (".syllabify.toml", "[words", "not valid TOML"),
        ("pyproject.toml", "[tool.syllabify]\n" + TYPO, "exlude"),
        ("pyproject.toml", "[tool.syllabify\n", "not valid TOML"),
        ("pyproject.toml", "[tool.sylabify.words]\nfire = 2\n", "[tool.sylabify]"),
        ("pyproject.toml", "[tools.syllabify]\n", "[tools.syllabify]"),
        ("pyproject.toml", "[syllabify]\n", "[syllabify]"),
    ],
)
def test_no_word_is_saved_while_the_settings_are_in_error(wire, tmp_path, name, text, cause):
    (settings := tmp_path / name).write_text(text)
    (root := tmp_path / "poems").mkdir()
    wire.initialize(rootUri=root.as_uri())
    message = save(wire, opened(wire, root))
    assert message.startswith("Syllabify: cannot save") and cause in message
    assert sorted(tmp_path.rglob("*")) == sorted([settings, root])
    assert settings.read_text() == text


def test_another_tools_pyproject_is_left_alone(wire, tmp_path):
    text = "[tool.syllapy]\n[project.scripts]\nsyllabify = 'a:b'\n"
    (tmp_path / "pyproject.toml").write_text(text)
    wire.initialize()
    uri = opened(wire, tmp_path)
    assert save(wire, uri).endswith(f"saved the word in {tmp_path / 'syllabify.toml'}")
    assert count(wire, uri) == 7
    assert (tmp_path / "pyproject.toml").read_text() == text


def test_a_word_that_the_editor_overrules_is_not_called_saved(wire):
    wire.initialize(initializationOptions=sing(3))
    wire.open("untitled:1", WRONG)
    assert "the editor's settings overrule" in save(wire, "untitled:1")
    assert "saved the word" in save(wire, "untitled:1", "kettle", 3)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_flat_as_settings_change(wire, tmp_path):
    wire.initialize()
    uri = opened(wire, tmp_path, f"{WRONG} zorblatish")
    time.sleep(2)  # for the warm-up, whose one rise in memory would pass for a leak
    used = []
    for number in range(12):
        settings = {"syllabify": {"words": {f"zorb{'a' * number}": 2}}}
        wire.notify("workspace/didChangeConfiguration", {"settings": settings})
        wire.about(uri, "hover", position={"line": 2, "character": 26})
        used.append(resident_megabytes(wire.process.pid))
    assert used[-1] < used[3] + 20


def test_a_closed_files_engine_serves_the_next(tmp_path):
    server = Server()
    uri = (tmp_path / "a.haiku").as_uri()
    item = types.TextDocumentItem(uri, "plaintext", 1, WRONG)
    engine = server.projects.engine_for(str(tmp_path))
    server.buffers[uri] = Buffer(item, "utf-16", engine)
    did_close(server, types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    assert server.projects.engine_for(str(tmp_path)) is engine
