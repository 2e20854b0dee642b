"""The server's state: the open files, their settings, and the work in hand."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from syllabify_lsp import __version__
from syllabify_lsp.assist.scans import ScansionCache
from syllabify_lsp.caches import Cache
from syllabify_lsp.lsp.buffer import Buffer
from syllabify_lsp.lsp.projects import Projects
from syllabify_lsp.lsp.protocol import Protocol, converter

Result = TypeVar("Result")

_IDLE_SECONDS = 0.003
_MOST_WAITS = 5
_SLICE = 0.001  # seconds of long work, after which other messages get their turn


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "syllabify", __version__, protocol_cls=Protocol, converter_factory=converter
        )
        self.buffers: dict[str, Buffer] = {}
        self.projects = Projects(partial(self.tell, types.MessageType.Error))
        self._worker = ThreadPoolExecutor(max_workers=1)
        self.scansions = Cache(ScansionCache, 4)  # for each engine
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self.shown_errors: set[str] = set()  # since the settings last changed

    def client_can(self, capability: str) -> Any:
        return self.protocol.client_can(capability)

    def start(self, name: str, job: Coroutine[None, None, None]) -> None:
        """Run a job in the background, in place of any of the same name."""
        self.stop(name)
        self._jobs[name] = asyncio.create_task(job)

    def stop(self, name: str) -> None:
        if job := self._jobs.pop(name, None):
            job.cancel()

    async def wait_for_idle(self) -> None:
        """Wait for a gap between messages, so that the hints that follow an edit go first."""
        for _ in range(_MOST_WAITS):
            if (wait := self.protocol.last_active + _IDLE_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(wait)

    async def in_worker(self, work: Callable[[], Result]) -> Result:
        """For what is slow and reads no open document, so that hints never wait for it."""
        return await asyncio.wrap_future(self._worker.submit(work))

    async def answer_in_worker(self, buffer: Buffer, work: Callable[[], Result]) -> Result:
        """The same, for an answer that an edit in the meantime would make wrong."""
        changes = buffer.changes
        result = await self.in_worker(work)
        require_unchanged(buffer, changes)
        return result

    def show_error_once(self, message: str) -> None:
        """Tell the user of a fault that they can fix, but not again at each keystroke."""
        if message not in self.shown_errors:
            self.shown_errors.add(message)
            self.tell(types.MessageType.Error, message)

    def tell(self, kind: types.MessageType, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"Syllabify: {message}"))

    def report_server_error(self, error: Exception, source: object) -> None:
        if not isinstance(error, JsonRpcContentModified):
            logging.error("%s", error, exc_info=error)


async def in_slices(buffer: Buffer, items: Iterable[Result]) -> AsyncIterator[Result]:
    """Go through items that are read from a buffer, letting other messages in between them."""
    changes, pause = buffer.changes, time.perf_counter() + _SLICE
    for item in items:
        yield item
        if time.perf_counter() > pause:
            await asyncio.sleep(0)
            pause = time.perf_counter() + _SLICE
        require_unchanged(buffer, changes)


def require_unchanged(buffer: Buffer, changes: int) -> None:
    if buffer.changes != changes:
        raise JsonRpcContentModified
