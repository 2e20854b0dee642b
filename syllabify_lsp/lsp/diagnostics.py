"""Pushing each open file's findings to the editor."""

from functools import partial

from lsprotocol import types

from syllabify_lsp.core import Finding, Span, SyllabifyError
from syllabify_lsp.engine.analysis import Analysis
from syllabify_lsp.engine.in_hand import findings_while_writing
from syllabify_lsp.engine.regions import Region
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.server import Server, in_slices
from syllabify_lsp.lsp.text import Json

_LONG = 200  # rows
_SEVERITIES = {"error": 1, "warning": 2, "info": 3}


def publish_soon(server: Server, buffer: Buffer) -> None:
    server.start(buffer.uri, _publish(server, buffer))


def clear(server: Server, buffer: Buffer) -> None:
    server.stop(buffer.uri)
    _send(server, buffer, [])


def diagnostic(buffer: Buffer, finding: Finding) -> Json:
    # One with no rule says that the text could not be analysed.
    ending = buffer.analysis.ending_of(finding.span) if finding.rule else None
    return {
        "range": buffer.text.range(finding.span, ending),
        "severity": _SEVERITIES[finding.severity],
        "source": "syllabify",
        "message": finding.message,
    } | ({"code": finding.rule} if finding.rule else {})


async def _publish(server: Server, buffer: Buffer) -> None:
    await server.wait_for_idle()
    _send(server, buffer, await _findings(server, buffer))


async def _findings(server: Server, buffer: Buffer) -> list[Finding]:
    if buffer.path and buffer.engine.settings.excludes(buffer.path):
        return []
    try:
        analysis = buffer.analysis
        if not buffer.changes and len(analysis.source) > _LONG:
            # Counting a long text would load the networks on the event loop, and hold up the hints.
            await server.in_worker(analysis.engine.warm_up)
        async for regions in in_slices(buffer, analysis.unchecked()):
            if regions:
                await server.in_worker(partial(_check, analysis, regions))
        if buffer.in_hand:
            return findings_while_writing(analysis, buffer.in_hand)
        return analysis.findings()
    except SyllabifyError as error:
        return [Finding("", Span(0, 0, 0), f"not checked: {error}", "warning")]


def _check(analysis: Analysis, regions: list[Region]) -> None:
    for region in regions:
        analysis.check(region)


def _send(server: Server, buffer: Buffer, findings: list[Finding]) -> None:
    diagnostics = [diagnostic(buffer, finding) for finding in findings]
    params = {"uri": buffer.uri, "version": buffer.version, "diagnostics": diagnostics}
    server.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
