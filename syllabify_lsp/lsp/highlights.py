"""Highlights for the words that rhyme with the one at the cursor."""

from functools import partial

from lsprotocol import types

from syllabify_lsp.assist import sounds
from syllabify_lsp.assist.places import place_at
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.text import Json


async def highlights(
    server: Server, buffer: Buffer, params: types.DocumentHighlightParams
) -> list[Json] | None:
    place = place_at(buffer.analysis, *buffer.text.place(params.position))
    if not (place and (place := sounds.in_verse(buffer.analysis, place))):
        return None
    partners = partial(sounds.rhyme_partners, place, buffer.engine)
    spans = await server.answer_in_worker(buffer, partners)
    # An empty list would switch off the editor's own highlighting of words.
    return [{"range": buffer.text.range(span)} for span in spans] or None
