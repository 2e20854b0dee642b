"""A bare client for any language server: it sends exactly what it is told to, and at once."""

import json
import queue
import subprocess
import sys
import threading
from pathlib import Path

SERVER = [str(Path(sys.executable).with_name("syllabify-lsp"))]
PATIENCE = 120  # seconds


def at(line, character):
    return {"line": line, "character": character}


def between(start, end):
    return {"start": at(*start), "end": at(*end)}


class Wire:
    def __init__(self, command=SERVER, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, **pipes, **options)
        self.diagnostics = {}  # the latest for each file
        self.told = []  # all other notifications and requests
        self.versions = {}
        self._inbox = queue.SimpleQueue()
        self._replies = {}
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send_bytes(json.dumps(message).encode())

    def ask(self, method, params):
        self._last_id += 1
        self.notify(method, params, id=self._last_id)
        return self._last_id

    def reply_to(self, number):
        self.wait_until(lambda: number in self._replies)
        return self._replies.pop(number)

    def request(self, method, params):
        reply = self.reply_to(self.ask(method, params))
        assert "error" not in reply, reply
        return reply["result"]

    def about(self, uri, method, **params):
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def wait_until(self, condition):
        while not condition():
            body = self._inbox.get(timeout=PATIENCE)
            assert body, "the server has stopped"
            message = json.loads(body)
            if "method" not in message:
                self._replies[message["id"]] = message
            elif message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]
            else:
                self.told.append(message)

    def initialize(self, capabilities=None, **params):
        params = {"processId": None, "rootUri": None, "capabilities": capabilities or {}, **params}
        result = self.request("initialize", params)
        self.notify("initialized", {})
        return result

    def open(self, uri, text, language="plaintext"):
        self.versions[uri] = version = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri, start, end, text):
        self.change_together(uri, [(start, end, text)])

    def change_together(self, uri, edits):
        self.versions[uri] += 1
        changes = [
            {"text": text} | ({"range": between(start, end)} if start else {})
            for start, end, text in edits
        ]
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def save(self, uri, reason=None):
        """A `reason` is sent ahead: 1 by hand, 2 after a delay, 3 on losing the focus."""
        del self.diagnostics[uri]
        if reason:
            self.will_save(uri, reason)
        self.notify("textDocument/didSave", {"textDocument": {"uri": uri}})

    def will_save(self, uri, reason):
        self.notify("textDocument/willSave", {"textDocument": {"uri": uri}, "reason": reason})

    def findings(self, uri):
        """The diagnostics for the file as it now stands."""
        self.wait_until(lambda: self.diagnostics.get(uri, {}).get("version") == self.versions[uri])
        return self.diagnostics[uri]["diagnostics"]

    def hints(self, uri, first=0, end=10**6):
        return self.about(uri, "inlayHint", range=between((first, 0), (end, 0)))

    def _read(self):
        size = 0
        for header in self.process.stdout:
            if header.startswith(b"Content-Length"):
                size = int(header.split()[1])
            elif not header.strip():
                self._inbox.put(self.process.stdout.read(size))
        self._inbox.put(b"")
