"""Reads poems out of JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.html import HtmlReader
from syllabify_lsp.markup.limits import MAX_NESTING, too_deep

_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*:)?|[][{}]')
_PAIR = re.compile(r'"(\w{1,100})"\s*:\s*"((?:[^"\\\n]++|\\.)*+)"')
_ESCAPE = re.compile(r"(?:\\u[dD][89abAB]\w\w)?\\u\w{4}|\\.")
_POEM_KEY = re.compile(r"|(text|haiku|senryu|tanka|poem|verse|stanza|line|body|content)s?")
_LINE_KEY = re.compile(
    r"(l|line|verse|row)?[ _-]?(\d+|one|two|three)|(first|second|third)(.?line)?"
)
_NOTE_KEY = re.compile(r".*(note|descr|comment|bio|summary|about|licen[cs]e|title|author|url).*")
_LINE_BREAK = re.compile(r"\\[nr]|<br| [/|] ")


def read_collection(builder: Builder, first: int, last: int) -> None:
    keys = [""]  # the key in force at each depth; an array's items have the array's
    text = "\n".join(builder.source[first:last])
    # A key that holds a poem in one entry is meant to in all.
    poem_keys = {key.lower() for key, value in _PAIR.findall(text) if _LINE_BREAK.search(value)}
    for row in range(first, last):
        for token in _TOKEN.finditer(builder.source[row]):
            if token[2]:
                keys[-1] = token[1].lower()[:100]
            elif token[1] is not None:
                _read_string(builder, row, token, keys[-1], poem_keys)
            else:
                if token[0] in "[]" and keys[-1] == "stanzas":
                    builder.begin("stanza")
                else:
                    builder.barrier(row)
                if token[0] in "[{":
                    keys.append(keys[-1])
                elif len(keys) > 1:
                    keys.pop()
                if len(keys) > MAX_NESTING:
                    raise too_deep(row)
    _validate(text)


def _read_string(
    builder: Builder, row: int, token: re.Match[str], key: str, poem_keys: set[str]
) -> None:
    is_whole_poem = bool(_LINE_BREAK.search(token[1]))
    if _NOTE_KEY.match(key):
        return
    is_verse_key = key in poem_keys or _POEM_KEY.fullmatch(key) or _LINE_KEY.fullmatch(key)
    if not (is_whole_poem or is_verse_key):
        return
    if is_whole_poem:
        builder.barrier(row)
    html = HtmlReader(builder, any_tag=False)
    after_break = False
    for text, start, end in _unescaped(token[1], token.start(1)):
        if text == "\r" and token.string.startswith("\\n", end):
            continue
        if text in "\r\n":
            builder.end_line()
            if after_break:
                builder.begin("stanza")
        elif len(text) == end - start:
            html.feed(row, start, text)
        else:
            builder.text(row, text, start, end)
        after_break = text in "\r\n"
    builder.end_line()
    if is_whole_poem:
        builder.barrier(row)


def _unescaped(string: str, column: int) -> Iterator[tuple[str, int, int]]:
    at = 0
    for escape in _ESCAPE.finditer(string):
        if at < escape.start():
            yield string[at : escape.start()], column + at, column + escape.start()
        at = escape.end()
        try:
            yield json.loads(f'"{escape[0]}"'), column + escape.start(), column + at
        except ValueError:
            continue  # validation names the place
    if at < len(string):
        yield string[at:], column + at, column + len(string)


def _validate(text: str) -> None:
    # Numbers stay text, since Python refuses to convert a very long one.
    decoder = json.JSONDecoder(parse_int=str, strict=False)
    next_value = re.compile(r"[^\s\ufeff]")
    at = 0
    try:
        while value := next_value.search(text, at):
            _, at = decoder.raw_decode(text, value.start())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SyllabifyError(f"not valid JSON at {place}: {error.msg.lower()}") from None
