"""Code actions."""

from lsprotocol import types

from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.commands import SAVE_WORD
from syllabify_lsp.lsp.diagnostics import diagnostic
from syllabify_lsp.lsp.handlers import Json, serve
from syllabify_lsp.lsp.server import Server, require_unchanged

_FIX, _OTHER = types.CodeActionKind.QuickFix.value, types.CodeActionKind.RefactorRewrite.value


def register(server: Server) -> None:
    kinds = types.CodeActionOptions(code_action_kinds=[_FIX, _OTHER])
    serve(server, types.TEXT_DOCUMENT_CODE_ACTION, code_actions, kinds)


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
