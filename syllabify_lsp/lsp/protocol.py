"""pygls's protocol, less its store of texts, and with an answer to every request."""

import json
import logging
import time
from typing import Any, NamedTuple

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol, default_converter

_OUR_OWN = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
)


class Written(NamedTuple):
    """A result that is JSON already, in ASCII."""

    json: str


class Protocol(LanguageServerProtocol):
    last_active = 0.0  # when a message was last handled or answered

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _OUR_OWN:
            del self.fm.builtin_features[method]

    def _send_response(self, msg_id: str | int, result: Any = None, error: Any = None) -> None:
        if isinstance(result, Written) and self.writer:
            body = f'{{"jsonrpc":"2.0","id":{json.dumps(msg_id)},"result":{result.json}}}'
            self.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        else:
            super()._send_response(msg_id, result, error)
        self.last_active = time.monotonic()

    def receive(self, data: Any) -> None:
        """Handle one message, as parsed from JSON."""
        is_request = isinstance(data, dict) and "id" in data and "method" in data
        try:
            if not isinstance(data, dict) or data.get("jsonrpc") != self.VERSION:
                raise JsonRpcInvalidRequest("not a JSON-RPC 2.0 message")
            if self._shutdown and is_request:
                raise JsonRpcInvalidRequest("the server is shutting down")
            message = self.structure_message(data)
            # pygls takes longer to tell the kinds apart than most messages take to handle.
            if is_request:
                self._handle_request(message.id, message.method, message.params)
            elif "method" in data and not self._shutdown:
                self._handle_notification(message.method, message.params)
            else:
                self.handle_message(message)
        except JsonRpcException as error:
            logging.warning("Bad message: %s", error)
            if is_request:
                reason = (
                    error if isinstance(error, JsonRpcInvalidRequest) else JsonRpcInvalidParams()
                )
                self._send_response(data["id"], error=reason.to_response_error())
        self.last_active = time.monotonic()


def converter() -> Converter:
    """Results and diagnostics go out as the plain values that they are built of."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_unstructure_hook(
        JsonRPCResponseMessage, lambda it: {"jsonrpc": it.jsonrpc, "id": it.id, "result": it.result}
    )
    converter.register_unstructure_hook(
        types.PublishDiagnosticsNotification,
        lambda it: {"jsonrpc": it.jsonrpc, "method": it.method, "params": it.params},
    )
    return converter
