"""`word`, `rhyme` and `forms`."""


def test_a_word_is_shown_with_its_source(syllabify):
    assert syllabify("word", "kettle").out.splitlines()[:2] == [
        "kettle: 2 syllables, from the dictionary",
        "  ket·tle  10  /ˈkɛtəl/  K EH1 T AH0 L",
    ]


def test_each_source_is_named(syllabify, write):
    write({"syllabify.toml": "[words]\nkubectl = 3"})
    words = syllabify(
        "word", "fire", "-", "--output-format", "json", stdin="kettle’s\nzorblix kubectl"
    )
    assert [(w["word"], w["count"], w["source"]) for w in words.json] == [
        ("fire", 1, "dictionary"),
        ("kettle’s", 2, "derived"),
        ("zorblix", 2, "model"),
        ("kubectl", 3, "user"),
    ]
    assert words.json[0]["possible"] == [1, 2]
    assert set(words.json[0]["readings"][0]) == {"syllables", "stress", "phonemes", "ipa"}


def test_a_word_that_cannot_be_said_does_not_stop_the_rest(syllabify):
    run = syllabify("word", "古池", "a" * 1_001, "pond", "--output-format", "json")
    assert (run.status, [word["word"] for word in run.json]) == (2, ["pond"])
    assert run.err.splitlines() == [
        'error: no English word to say in "古池"',
        "error: a word is longer than the limit of 1,000 characters",
    ]


def test_rhymes_come_one_to_a_line_commonest_first(syllabify):
    rhymes = syllabify("rhyme", "moon").out.splitlines()
    assert rhymes.index("soon") < rhymes.index("lagoon")
    assert "moon" not in rhymes
    assert "room" not in rhymes


def test_rhymes_can_be_near_and_of_one_length(syllabify):
    rhymes = syllabify(
        "rhyme", "moon", "--near", "--syllables", "1", "--output-format", "json"
    ).json
    assert {rhyme["syllables"] for rhyme in rhymes} == {1}
    kinds = {rhyme["word"]: rhyme["kind"] for rhyme in rhymes}
    assert (kinds["soon"], kinds["room"]) == ("perfect", "near")


def test_a_word_with_no_rhyme_says_what_to_try(syllabify):
    assert syllabify("rhyme", "month") == (0, "", 'No rhyme for "month"; try --near.\n')


def test_forms_lists_the_users_own_too(syllabify, write):
    write({"syllabify.toml": "[define.brief]\nsyllables = [3, 4, 3]"})
    forms = {form["name"]: form for form in syllabify("forms", "--output-format", "json").json}
    assert (forms["haiku"]["builtin"], forms["brief"]["builtin"]) == (True, False)
    rows = {row.split()[0]: row for row in syllabify("forms").out.splitlines()}
    assert rows.keys() == forms.keys()
    assert "3-4-3" in rows["brief"]
