"""The least that a pygls server with hints can be."""

from pygls.lsp.server import LanguageServer

server = LanguageServer("empty", "0")
server.feature("textDocument/inlayHint")(lambda params: [])
server.start_io()
