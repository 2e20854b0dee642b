"""Completion."""

from lsprotocol import types

from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.text import Json

TRIGGERS = types.CompletionOptions(trigger_characters=["="])
_COMPLETION_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "refrain": types.CompletionItemKind.Reference,
    "rhyme": types.CompletionItemKind.Text,
}


async def completions(
    server: Server, buffer: Buffer, params: types.CompletionParams
) -> Json | None:
    from syllabify_lsp.assist.completion import plan_completions

    plan = plan_completions(buffer.analysis, *buffer.text.place(params.position))
    found = await server.answer_in_worker(buffer, plan)
    if not found:
        return None  # even an empty list displaces the editor's own words
    items = [
        {
            "label": text,
            "kind": _COMPLETION_KINDS[kind],
            "detail": detail,
            "sortText": f"{rank:04}",
            "textEdit": {"range": buffer.text.range(span), "newText": text},
        }
        for rank, (span, text, detail, kind) in enumerate(found)
    ]
    # Each new letter may bring other rhymes, or finish a word and so have to close the list.
    return {"isIncomplete": True, "items": items}
