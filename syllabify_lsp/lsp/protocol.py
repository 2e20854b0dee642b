"""pygls's protocol, less its store of texts, and with an answer to every request."""

import json
import logging
import time
from collections.abc import Generator
from enum import Enum, EnumType
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import (
    JsonRPCResponseMessage,
    LanguageServerProtocol,
    default_converter,
    lsp_method,
)

_OUR_OWN = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
)


class Protocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in _OUR_OWN:
            del self.fm.builtin_features[method]
        self.last_active = 0.0  # when a message was last handled or sent
        self._is_initialized = False
        self._is_shut_down = False

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        self._is_initialized = True
        # Only a client that takes code action literals may be told their kinds.
        if not self.client_can("text_document.code_action.code_action_literal_support"):
            result.capabilities.code_action_provider = True
        return result

    @lsp_method(types.SHUTDOWN)
    def lsp_shutdown(self, *args: Any) -> Generator[Any, Any, None]:
        yield from super().lsp_shutdown(*args)
        self._is_shut_down = True

    def client_can(self, capability: str) -> Any:
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def receive(self, body: bytes) -> None:
        """Handle one message. pygls alone would leave a bad one unanswered."""
        data: Any = None
        try:
            data = _parsed(body)
            self._check(data)
            self.handle_message(self._structured(data))
        except JsonRpcException as error:
            logging.warning("Bad message: %s", error)
            self._refuse(data, error)
        self.last_active = time.monotonic()

    def _check(self, data: Any) -> None:
        if not _is_message(data):
            raise JsonRpcInvalidRequest("not a JSON-RPC 2.0 message")
        method = data.get("method")
        if method in (None, types.EXIT):
            return
        if self._is_shut_down:
            raise JsonRpcInvalidRequest("the server is shutting down")
        if method == types.INITIALIZE and self._is_initialized:
            raise JsonRpcInvalidRequest("the server is initialized already")
        if method != types.INITIALIZE and not self._is_initialized:
            raise JsonRpcServerNotInitialized("the first request must be initialize")

    def _structured(self, data: dict[str, Any]) -> Any:
        if "method" in data:
            method = data["method"]
            is_request = self.get_result_type(method) is not None
            if not self.get_message_type(method) or is_request != ("id" in data):
                raise JsonRpcMethodNotFound.of(method)
            # Clients write "no parameters" as null, as {}, or not at all.
            is_bare = method in (types.SHUTDOWN, types.EXIT)
            data = {**data, "params": None if is_bare else data.get("params") or {}}
        try:
            return self.structure_message(data)
        except JsonRpcException:
            raise JsonRpcInvalidParams from None

    def _refuse(self, data: Any, error: JsonRpcException) -> None:
        """Notifications and responses get no reply."""
        if _is_message(data) and not ("id" in data and "method" in data):
            return
        number = data.get("id") if isinstance(data, dict) else None
        reply = {
            "jsonrpc": self.VERSION,
            "id": number if _is_id(number) else None,
            "error": {"code": error.code, "message": error.message},
        }
        if self.writer:
            self.writer.write(json.dumps(reply).encode())


def converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in types.ALL_TYPES_MAP.values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, _member_or_value)
    # Results and diagnostics go out as the plain values that they are built of.
    converter.register_unstructure_hook(
        JsonRPCResponseMessage, lambda it: {"jsonrpc": it.jsonrpc, "id": it.id, "result": it.result}
    )
    converter.register_unstructure_hook(
        types.PublishDiagnosticsNotification,
        lambda it: {"jsonrpc": it.jsonrpc, "method": it.method, "params": it.params},
    )
    return converter


def _member_or_value(value: object, kind: type[Enum]) -> object:
    """A client may know a later protocol, and the specification forbids failing on its values."""
    try:
        return kind(value)
    except ValueError:
        return value


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise JsonRpcParseError.of(error) from None


def _is_message(data: Any) -> bool:
    if not isinstance(data, dict) or data.get("jsonrpc") != Protocol.VERSION:
        return False
    if "method" in data:
        return isinstance(data["method"], str) and ("id" not in data or _is_id(data["id"]))
    return "result" in data or "error" in data


def _is_id(value: object) -> bool:
    return type(value) in (int, str)
