"""Code actions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lsprotocol import types

from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.commands import APPLY_EDIT, SAVE_WORD, text_state
from syllabify_lsp.lsp.diagnostics import diagnostic
from syllabify_lsp.lsp.server import Server
from syllabify_lsp.lsp.text import Json

if TYPE_CHECKING:
    from syllabify_lsp.assist.actions import Action

_FIX, _OTHER = types.CodeActionKind.QuickFix.value, types.CodeActionKind.RefactorRewrite.value
KINDS = types.CodeActionOptions(code_action_kinds=[_FIX, _OTHER])


async def code_actions(
    server: Server, buffer: Buffer, params: types.CodeActionParams
) -> list[Json]:
    from syllabify_lsp.assist.actions import plan_actions

    text, only = buffer.text, params.context.only
    start, end = sorted([text.place(params.range.start), text.place(params.range.end)])
    asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    plan = plan_actions(buffer.analysis, start, end, asked=asked)
    actions = await server.answer_in_worker(buffer, plan)
    actions = [action for action in actions if _is_among(_kind(action), only)]
    if server.client_can("text_document.code_action.code_action_literal_support"):
        return [_literal(buffer, action) for action in actions]
    takes_edits = server.client_can("workspace.apply_edit")
    return [_command(buffer, action) for action in actions if action.word or takes_edits]


def _kind(action: "Action") -> str:
    return _FIX if action.finding else _OTHER


def _is_among(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(it in ("", kind) or kind.startswith(it + ".") for it in only)


def _literal(buffer: Buffer, action: "Action") -> Json:
    literal: Json = {"title": action.title, "kind": _kind(action)}
    if action.finding:
        literal["diagnostics"] = [diagnostic(buffer, action.finding)]
    if action.word:
        literal["command"] = _command(buffer, action)
    else:
        literal["edit"] = {"changes": {buffer.uri: _edits(buffer, action)}}
    return literal


def _command(buffer: Buffer, action: "Action") -> Json:
    arguments: Sequence[object]
    if action.word:
        command, arguments = SAVE_WORD, action.word
    else:
        command, arguments = APPLY_EDIT, (text_state(buffer), _edits(buffer, action))
    return {"title": action.title, "command": command, "arguments": [buffer.uri, *arguments]}


def _edits(buffer: Buffer, action: "Action") -> list[Json]:
    text = buffer.text
    return [
        {"range": text.range(span), "newText": new.replace("\n", text.newline)}
        for span, new in action.edits
    ]
