"""Each feature, as it reaches an editor."""

import pytest

from tests.poems import GOOD, LIMERICK, WRONG
from tests.wire import at, between

URI = "file:///nowhere/a.haiku"
REFRESHES = {"workspace": {"inlayHint": {"refreshSupport": True}}}


def rules(wire, uri=URI):
    return [found.get("code") for found in wire.findings(uri)]


def labels(wire, uri=URI):
    return [hint["label"] for hint in wire.hints(uri)]


def test_a_whole_text_may_be_sent_as_a_change(wire):
    wire.initialize()
    wire.open(URI, WRONG)
    wire.change(URI, None, None, f"{GOOD}\n\n{WRONG}")
    assert [found["range"]["start"]["line"] for found in wire.findings(URI)] == [5]


def test_an_unsaved_buffer_goes_by_its_language(wire):
    wire.initialize(initializationOptions={"hints": {"prose": True}})
    wire.open("untitled:1", "Frost\nkettle\ncat", "haiku")
    wire.open("untitled:2", "<!-- a note -->\n*old pond*\n\n    code", "markdown")
    assert labels(wire, "untitled:1") == ["1/5", "2/7", "1/5"]
    assert labels(wire, "untitled:2") == ["2"]


@pytest.mark.parametrize(
    ("formats", "bold"), [(["plaintext"], "KET·tle"), (["markdown"], "**ket**")]
)
def test_hover_is_in_a_format_that_the_editor_shows(wire, formats, bold):
    wire.initialize({"textDocument": {"hover": {"contentFormat": formats}}})
    wire.open(URI, WRONG.replace("a kettle", "😀 a kettle"))
    hover = wire.about(URI, "hover", position=at(1, 6))
    assert hover["range"] == between((1, 5), (1, 11))
    assert hover["contents"]["kind"] == formats[0]
    assert bold in hover["contents"]["value"]


def test_rhymes_symbols_and_stress(wire):
    wire.initialize()
    wire.open(URI, f"# syllabify: form=limerick\n{LIMERICK}")
    partners = wire.about(URI, "documentHighlight", position=at(3, 17))
    assert [it["range"] for it in partners] == [
        between((3, 16), (3, 20)),
        between((4, 17), (4, 22)),
    ]
    (symbol,) = wire.about(URI, "documentSymbol")
    assert symbol["location"]["range"] == between((1, 0), (5, 30))
    stressed = wire.about(URI, "semanticTokens/range", range=between((3, 0), (4, 0)))["data"]
    assert stressed == [3, 4, 3, 0, 0, 0, 12, 4, 0, 0]
    assert len(wire.about(URI, "semanticTokens/full")["data"]) > 50
    wire.change(URI, (4, 17), (4, 22), "")
    first, *_ = wire.about(URI, "completion", position=at(4, 17))["items"]
    assert first["textEdit"] == {"range": between((4, 17), (4, 17)), "newText": first["label"]}
    assert first["detail"] == "1 syllable, rhymes with boat"


def test_hints_may_carry_stress_and_rhyme(wire):
    wire.initialize(initializationOptions={"hints": {"stress": True, "rhyme": True}})
    wire.open("untitled:1", LIMERICK)
    assert labels(wire, "untitled:1")[2] == "5 ×/××/ b"


def test_saving_a_word_mends_the_line_and_keeps_the_files_comments(wire, tmp_path):
    settings, uri = tmp_path / "syllabify.toml", (tmp_path / "a b" / "é.haiku").as_uri()
    settings.write_text("# Ours\n[words]\nkubectl = 3  # so we say\n")
    wire.initialize(REFRESHES)
    wire.open(uri, WRONG)
    where = {"range": between((1, 20), (1, 20)), "context": {"diagnostics": wire.findings(uri)}}
    (command,) = wire.about(uri, "codeAction", **where)
    del wire.diagnostics[uri]
    wire.request("workspace/executeCommand", command)
    assert settings.read_text() == "# Ours\n[words]\nkubectl = 3  # so we say\nsing = 2\n"
    assert (rules(wire, uri), labels(wire, uri)) == ([], ["5", "7", "5"])
    assert "workspace/inlayHint/refresh" in [message["method"] for message in wire.told]


def test_a_settings_file_is_noticed_and_outranks_the_editor(wire, tmp_path):
    uri = (tmp_path / "a.haiku").as_uri()
    wire.initialize()
    wire.open(uri, WRONG)
    assert rules(wire, uri) == ["syllable-count"]
    section = {"words": {"sing": 2}, "server": {"path": "x"}, "weights": None}
    wire.notify("workspace/didChangeConfiguration", {"settings": {"syllabify": section}})
    wire.wait_until(lambda: not wire.diagnostics[uri]["diagnostics"])
    (tmp_path / "syllabify.toml").write_text("[words]\nsing = 3\n")
    wire.wait_until(lambda: wire.diagnostics[uri]["diagnostics"])
    assert labels(wire, uri)[1] == "8/7"


def test_the_editor_is_asked_for_its_settings(wire):
    wire.initialize({"workspace": {"configuration": True}})
    wire.open(URI, WRONG)
    wire.wait_until(lambda: wire.told)
    assert wire.told[0]["params"]["items"] == [{"section": "syllabify"}]
    wire.send_bytes(
        b'{"jsonrpc": "2.0", "id": "%s", "result": [{"words": {"sing": 2}}]}'
        % wire.told[0]["id"].encode()
    )
    wire.wait_until(lambda: URI in wire.diagnostics and not wire.diagnostics[URI]["diagnostics"])
    assert labels(wire) == ["5", "7", "5"]


def test_bad_settings_are_told_once_and_the_server_goes_on(wire, tmp_path):
    (tmp_path / "syllabify.toml").write_text("exlude = []\n")
    wire.initialize()
    for name in ("a.haiku", "b.haiku"):
        wire.open(uri := (tmp_path / name).as_uri(), WRONG)
        assert rules(wire, uri) == ["syllable-count"]
    (message,) = [told["params"]["message"] for told in wire.told]
    assert message.endswith('syllabify.toml: unknown key "exlude"; did you mean "exclude"?')


def test_an_excluded_file_has_no_counts_or_findings(wire, tmp_path):
    (tmp_path / "syllabify.toml").write_text('exclude = ["drafts/**"]\n')
    wire.initialize()
    wire.open(uri := (tmp_path / "drafts" / "a.haiku").as_uri(), WRONG)
    assert (rules(wire, uri), len(labels(wire, uri))) == ([], 0)
