"""The real VS Code: code-server with the packaged extension, in Chromium."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from importlib.util import find_spec

from tests.editors.support import (
    PATIENCE,
    REPOSITORY,
    Screen,
    environment,
    eventually,
    program,
    require,
)

EXTENSION = REPOSITORY / "editors" / "vscode"
QUIET = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.banner": "never",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.quickOpen.closeOnFocusLost": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
# VS Code draws lines in any order, and places each by its style.
READ_SCREEN = """() => [
    ...[...document.querySelectorAll('.editor-instance .view-line')]
        .sort((a, b) => a.offsetTop - b.offsetTop).map(line => line.textContent),
    ...[...document.querySelectorAll(
        '.marker-widget, .notification-toast, .statusbar')]
        .filter(part => part.checkVisibility()).map(part => part.innerText),
    document.getElementById('status.problems')?.ariaLabel,
].join('\\n').replaceAll('\\u2060', '')"""
READ_BOLD = """() => [...document.querySelectorAll('.editor-instance .view-line')]
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .flatMap(line => [...line.querySelectorAll('span > span')])
    .filter(piece => getComputedStyle(piece).fontWeight >= 700).map(piece => piece.textContent)"""


class Workbench(Screen):
    def __init__(self, page, folder, settings_file):
        self.page, self.folder, self.settings_file = page, folder, settings_file

    def text(self):
        return self.page.evaluate(READ_SCREEN)

    def bold_text(self):
        return self.page.evaluate(READ_BOLD)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def pick(self, query, label):
        """Types in the box at the top of the window, and takes the entry with this label."""
        self.page.locator(".quick-input-widget input:visible").fill(query)
        entries = self.page.locator(".quick-input-list .label-name")
        entries.get_by_text(label, exact=True).first.click()

    def run(self, command):
        self.press("F1")
        self.pick(f">{command}", command)

    def edit(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        self.press("F1")
        self.pick(str(self.folder / name), name)
        self.wait_for_editor(name)

    def wait_for_editor(self, name):
        self.page.locator(f".editor-instance .monaco-editor.focused[data-uri$='{name}']").wait_for()

    def summon(self, keys, selector, text):
        """Presses keys until a pop-up shows the text: VS Code drops a request when it redraws."""
        from playwright.sync_api import TimeoutError

        entry = self.page.locator(f"{selector}:visible", has_text=text).first

        def attempt():
            self.press("Escape", *keys)
            with suppress(TimeoutError):
                entry.wait_for(timeout=5000)
            return self.page.locator("body").inner_text()

        eventually(attempt, lambda _: entry.is_visible())
        return entry

    def choose(self, title):
        """Picks the code action whose title has these words."""
        self.summon(["Control+."], ".action-widget .action", title).dispatch_event("click")

    def configure(self, settings):
        write_json(self.settings_file, settings)

    def reset(self):
        self.press("Escape")
        self.run("View: Revert and Close Editor")
        self.configure({})
        self.shows("No Problems")


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


@contextmanager
def code_server(home):
    """Serves VS Code with the extension freshly built, and gives its address."""
    command = [program("code-server"), "--user-data-dir", home / "data"]
    command += ["--extensions-dir", home / "extensions"]
    require((EXTENSION / "node_modules").is_dir(), "editors/vscode/node_modules")
    for script in ["check", "package"]:
        subprocess.run([program("npm"), "run", script], cwd=EXTENSION, check=True)
    # Without VSCODE_CLI, a login shell's PATH would replace this one.
    variables = environment(home) | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    install = ["--install-extension", EXTENSION / "syllabify.vsix"]
    subprocess.run([*command, *install], env=variables, check=True)
    command += ["--bind-addr=127.0.0.1:0", "--auth=none"]
    command += ["--disable-telemetry", "--disable-update-check"]
    log = home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=variables, stdout=output, stderr=output, start_new_session=True
        )
    try:
        address = re.compile(r"listening on (http://127\S+)")
        yield address.search(eventually(log.read_text, address.search))[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def open_workbench(folder, home):
    require(find_spec("playwright"), "playwright")
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    write_json(home / "data" / "User" / "settings.json", QUIET)
    # code-server watches this file of settings, and not the user's.
    settings_file = home / "data" / "Machine" / "settings.json"
    write_json(settings_file, {})
    with code_server(home) as address, sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[offline, "--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}?folder={folder}")
        page.locator(".explorer-folders-view").wait_for()
        yield Workbench(page, folder, settings_file)
