"""pygls's protocol, less its store of texts, and with an answer to every request."""

import logging
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol, default_converter

_OUR_OWN = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
)


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _OUR_OWN:
            del self.fm.builtin_features[method]

    def receive(self, data: Any) -> None:
        """Handle one message, as parsed from JSON."""
        is_request = isinstance(data, dict) and "id" in data and "method" in data
        try:
            if not isinstance(data, dict) or data.get("jsonrpc") != self.VERSION:
                raise JsonRpcInvalidRequest("not a JSON-RPC 2.0 message")
            if self._shutdown and is_request:
                raise JsonRpcInvalidRequest("the server is shutting down")
            self.handle_message(self.structure_message(data))
        except JsonRpcException as error:
            logging.warning("Bad message: %s", error)
            if is_request:
                reason = (
                    error if isinstance(error, JsonRpcInvalidRequest) else JsonRpcInvalidParams()
                )
                self._send_response(data["id"], error=reason.to_response_error())


def converter() -> Converter:
    """Thousands of hints or diagnostics go out as the plain values that they are built of."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_unstructure_hook(
        JsonRPCResponseMessage, lambda it: {"jsonrpc": it.jsonrpc, "id": it.id, "result": it.result}
    )
    converter.register_unstructure_hook(
        types.PublishDiagnosticsNotification,
        lambda it: {"jsonrpc": it.jsonrpc, "method": it.method, "params": it.params},
    )
    return converter
