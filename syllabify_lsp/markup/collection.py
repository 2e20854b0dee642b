"""Which strings of a data file hold poems. JSON, YAML and tables all follow these rules."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple

from syllabify_lsp.caches import Cache
from syllabify_lsp.core import Span
from syllabify_lsp.markup.builder import Builder
from syllabify_lsp.markup.limits import MAX_NESTING, too_deep
from syllabify_lsp.markup.strings import Part, paragraphs_of
from syllabify_lsp.markup.writer import LineWriter

_VERSE = "(?:haiku|senryu|tanka|sonnet|limerick|poem|lyric|verse|stanza)"
_ANY_TEXT = "(?:text|body|content)s?"
_POEM_KEY = rf"|(?:{_VERSE}s?[ _-]?)?(?:{_ANY_TEXT}|lines?)|{_VERSE}s?"
_NUMBERS = ("one|first", "two|second", "three|third", "four|fourth", "five|fifth")
_NUMBER = rf"(?:\d+(?:st|nd|rd|th)?|{'|'.join(_NUMBERS)})"
_LINE_KEY = (
    rf"(?:{_VERSE}[ _-]?)?(?:l|line|verse|row|part)?[ _#-]{{0,2}}{_NUMBER}(?:.?line)?(?: ?\(.*\))?"
    r"|line[ _-]?[a-e]|(?:middle|last).?line"
)
_REMARK_KEY = r".*(?:note|comment|review|repl(?:y|ie)|meta(?:data)?)s?(?:[^a-z].*)?"
_NOTE = (
    "(?:about|address|analysis|author|bio(?:graphy)?|caption|categor(?:y|ie)|command|commentary"
    "|context|copyright|desc(?:r|ription)?|explanation|inspiration|instruction|keyword|licen[cs]e"
    "|meaning|prompt|reflection|script|summary|syllable|template|title|url)s?"
)
_NOTE_KEY = (
    rf"(?:.*[^a-z])?{_NOTE}(?:[^a-z].*)?|.*(?:description|title|author)|{_REMARK_KEY}"
    r"|(?:.*[ _-])?(?:name|poet|by|tag|theme|source|credit|alt|date|run|cmd|code|sql|query)s?"
)
_STANZAS = ("stanzas", "verses")
_LINE_BREAK = r"[\n\r\v\x85\u2028\u2029]|(?i:<br\b|</(?:p|div)>)| (?://?|\|) "
_NO_VALUE = r"(?i)[\W\d]*|true|false|null|nan|n/?a"
_PHRASE = r"(?=.*[^\W\d]\W*\s\W*[^\W\d])[^=$@_{}\\]{1,100}"
_LONGEST_KEY = 100
_FEWEST_PHRASES = 3  # side by side, for them to be taken for lines


def is_poem_key(key: str) -> bool:
    return bool(re.fullmatch(_POEM_KEY, key))


def is_line_key(key: str) -> bool:
    return bool(re.fullmatch(_LINE_KEY, key))


def line_number(key: str) -> int:
    """The place in its poem that a line's key gives it; 0 if it gives none."""
    if digits := re.search(r"\d{1,4}", key):
        return int(digits[0])
    return next((at for at, words in enumerate(_NUMBERS, 1) if re.search(words, key)), 0)


def is_note_key(key: str) -> bool:
    return bool(re.fullmatch(_NOTE_KEY, key))


def has_lines(text: str) -> bool:
    """A break with words on both sides of it."""
    if not re.search(_LINE_BREAK, text):
        return False
    parts = re.split(_LINE_BREAK, text, maxsplit=8)
    return sum(bool(re.sub(r"^[^<>]*>|<[^<>]*>", "", part).strip()) for part in parts) > 1


class _Container(NamedTuple):
    key: str
    is_list: bool
    poem: int  # containers that make one poem, or one stanza, have the same number
    stanza: int
    of_stanzas: bool = False
    is_line: bool = False  # as each mapping is in `lines: [{text: …}, {text: …}]`


class _String(NamedTuple):
    key: str  # that of its list, if it is in one
    container: _Container
    parts: Sequence[Part]
    text: str
    has_lines: bool


class Collection:
    """Is told of a file's lists, mappings, strings and comments in order, then picks its poems."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._writer = LineWriter(builder)
        self._numbers = count(1)
        self._open = [_Container("", is_list=True, poem=0, stanza=0)]
        self._strings: list[_String] = []
        self._comments: deque[tuple[Span, str]] = deque()
        self._is_note = Cache(is_note_key)
        self._row = 0  # the last that the builder was given

    def open(self, row: int, key: str | None, *, is_list: bool) -> None:
        """An item of a list has no key."""
        outer, number = self._open[-1], next(self._numbers)
        key = self._key(key)
        if outer.is_list and outer.key == "lines" and not is_list:
            self._open.append(outer._replace(is_list=False, is_line=True))
        else:
            poem = outer.poem if outer.of_stanzas else number
            of_stanzas = outer.of_stanzas or key in _STANZAS
            self._open.append(_Container(key, is_list, poem, number, of_stanzas))
        if len(self._open) > MAX_NESTING:
            raise too_deep(row)
        self._builder.check_room(number)

    def close(self) -> None:
        if len(self._open) > 1:
            self._open.pop()

    def string(self, key: str | None, parts: Sequence[Part]) -> None:
        container, key = self._open[-1], self._key(key)
        text = "".join([part.text for part in parts])
        is_remark = self._is_note[container.key] and re.fullmatch(_REMARK_KEY, container.key)
        if self._is_note[key] or (is_remark and re.fullmatch(_ANY_TEXT, key)):
            return
        if container.is_list or not re.fullmatch(_NO_VALUE, text.strip()):
            self._strings.append(_String(key, container, parts, text, has_lines(text)))
            self._builder.check_room(len(self._strings))

    def comment(self, span: Span, text: str) -> None:
        self._comments.append((span, text))

    def finish(self) -> None:
        above: _String | None = None
        for string in self._by_key() or self._by_shape():
            if string.text.strip():
                self._write(string, above)
            elif above and above.container == string.container:  # it parts two stanzas
                string = string._replace(container=string.container._replace(stanza=-1))
            else:
                continue
            above = string
        self._write_comments(above_row=self._row + 1)
        if self._comments:
            self._builder.barrier(self._comments[0][0].line)
            self._write_comments(above_row=len(self._builder.source))

    def _key(self, key: str | None) -> str:
        return self._open[-1].key if key is None else key[:_LONGEST_KEY].strip().lower()

    def _by_key(self) -> list[_String]:
        """A key that holds a poem in one entry is meant to in all."""
        named = {it.key for it in self._strings}
        line_keys = set(filter(is_line_key, named))
        named = line_keys.union(filter(is_poem_key, named))
        of_lines = _keys_of_phrases(
            [it for it in self._strings if it.key in named and _is_line(it)]
        )
        keys = of_lines.union(it.key for it in self._strings if it.has_lines)
        if of_lines & line_keys:
            keys |= line_keys
        # Beside those, a `text` that never has several lines is a caption or a title.
        return [string for string in self._strings if string.key in (keys or named)]

    def _by_shape(self) -> list[_String]:
        """Where no key tells, lines are the phrases that stand side by side."""
        keys = _keys_of_phrases(self._strings)
        likely = (it for it in self._strings if it.key in keys)
        groups = (list(group) for _, group in groupby(likely, lambda it: it.container.stanza))
        return [
            string._replace(container=string.container._replace(is_list=True))
            for group in groups
            if len(group) >= _FEWEST_PHRASES
            for string in group
        ]

    def _write(self, string: _String, above: _String | None) -> None:
        builder, writer = self._builder, self._writer
        paragraphs = paragraphs_of(string.parts)
        if not paragraphs:
            return
        row = paragraphs[0].lines[0][0].row
        self._write_comments(above_row=min(self._row + 1, row))
        same_poem = above is not None and above.container.poem == string.container.poem
        are_lines = above is not None and _is_line(above) and _is_line(string)
        if above and are_lines and above.container.stanza == string.container.stanza:
            self._pass_to(row)
        elif same_poem and (are_lines or string.container.of_stanzas):
            writer.begin("stanza")
        else:
            builder.barrier(min(self._comments[0][0].line, row) if self._comments else row)
            writer.begin("stanza")
        self._write_comments(above_row=row)
        for index, (kind, lines) in enumerate(paragraphs):
            if index or kind != builder.kind:
                writer.begin(kind)
            for number, line in enumerate(lines):
                if number:
                    self._pass_to(line[0].row)
                for part in line:
                    writer.text(*part)
                writer.end_line()
                self._row = line[-1].row

    def _pass_to(self, row: int) -> None:
        """A stanza goes on over rows of other keys, or of comments."""
        for between in range(self._row + 1, row):
            self._builder.comment(Span(between, 0, 0))
            self._write_comments(above_row=between + 1)

    def _write_comments(self, above_row: int) -> None:
        while self._comments and self._comments[0][0].line < above_row:
            self._builder.comment(*self._comments.popleft())


def _is_line(string: _String) -> bool:
    """One of several that make a poem, and not a whole entry."""
    container = string.container
    is_one_of_several = container.is_list or container.is_line or is_line_key(string.key)
    return is_one_of_several and not string.has_lines


def _keys_of_phrases(strings: Sequence[_String]) -> set[str]:
    """Those whose strings mostly have several words, as names, numbers and addresses do not."""
    totals = Counter(it.key for it in strings)
    phrases = Counter(it.key for it in strings if re.fullmatch(_PHRASE, it.text[:101].strip()))
    return {key for key, total in totals.items() if 2 * phrases[key] >= total}
