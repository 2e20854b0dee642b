from syllabify_lsp.models.parts_of_speech import UNKNOWN, pack_vocabulary, unpack_vocabulary


def test_a_packed_vocabulary_has_its_rows_and_one_for_any_other_name():
    rows = {"wind": 2, "winds": 14_000, "end2 nd": 3, "—": 4, "gale": 14_000}
    vocabulary = unpack_vocabulary(pack_vocabulary(rows))
    assert {name: vocabulary[name] for name in rows} == rows
    assert {vocabulary[name] for name in ("", "win", "wind\0", "\ud800")} == {UNKNOWN}
