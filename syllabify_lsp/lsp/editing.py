"""The requests that change the text or the settings: actions, completion and saving a word."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.diagnostics import diagnostic
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, require_unchanged
from syllabify_lsp.lsp.sync import apply_settings

SAVE_WORD = "syllabify.saveWord"
_FIX, _OTHER = types.CodeActionKind.QuickFix.value, types.CodeActionKind.RefactorRewrite.value
_COMPLETION_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "refrain": types.CompletionItemKind.Reference,
    "rhyme": types.CompletionItemKind.Text,
}


def register(server: Server) -> None:
    kinds = types.CodeActionOptions(code_action_kinds=[_FIX, _OTHER])
    serve(server, types.TEXT_DOCUMENT_CODE_ACTION, code_actions, kinds)
    triggers = types.CompletionOptions(trigger_characters=["="])
    serve(server, types.TEXT_DOCUMENT_COMPLETION, completions, triggers)
    server.command(SAVE_WORD)(save_word)


async def code_actions(
    server: Server, buffer: Buffer, params: types.CodeActionParams
) -> list[Json]:
    from syllabify_lsp.assist.actions import plan_actions

    text, changes, only = buffer.text, buffer.changes, params.context.only
    start, end = sorted([text.place(params.range.start), text.place(params.range.end)])
    asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    actions = await server.in_worker(plan_actions(buffer.analysis, start, end, asked=asked))
    require_unchanged(buffer, changes)
    found = []
    for title, edits, word, finding in actions:
        kind = _FIX if finding else _OTHER
        action: Json = {"title": title, "kind": kind}
        if finding:
            action["diagnostics"] = [diagnostic(text, finding)]
        if word:
            arguments = [buffer.uri, *word]
            action["command"] = {"title": title, "command": SAVE_WORD, "arguments": arguments}
        else:
            changed = [
                {"range": text.range(span), "newText": new.replace("\n", text.newline)}
                for span, new in edits
            ]
            action["edit"] = {"changes": {buffer.uri: changed}}
        if not only or kind.startswith(tuple(only)):
            found.append(action)
    return found


async def completions(server: Server, buffer: Buffer, params: types.CompletionParams) -> Json:
    from syllabify_lsp.assist.completion import plan_completions

    changes = buffer.changes
    plan = plan_completions(buffer.analysis, *buffer.text.place(params.position))
    found = await server.in_worker(plan)
    require_unchanged(buffer, changes)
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
    # Only the commonest rhymes are sent, so each new letter may bring others.
    return {"isIncomplete": any(each.kind == "rhyme" for each in found), "items": items}


def save_word(ls: Server, uri: str, word: str, count: int) -> None:
    from syllabify_lsp.settings import saving

    if uri not in ls.buffers:
        raise JsonRpcInvalidParams("the file is not open")
    path = ls.projects.word_list_for(ls.buffers[uri].folder)
    try:
        saving.save_word(path, word, count)
    except SyllabifyError as error:
        ls.tell(types.MessageType.Error, str(error))
    else:
        ls.tell(types.MessageType.Info, f"saved the word in {path}")
        apply_settings(ls)
