"""The real VS Code: code-server with the packaged extension, in Chromium."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from tests.editors.support import (
    PATIENCE,
    REPOSITORY,
    SERVER,
    Screen,
    environment,
    eventually,
    program,
    require,
)

EXTENSION = REPOSITORY / "editors" / "vscode"
SETTINGS = "data/Machine/settings.json"  # code-server watches this file, and not the user's
SUGGESTION = ".suggest-widget.visible .label-name"
# These keep the welcome out of the way. All that bears on editing is left at its default.
QUIET = {
    "chat.disableAIFeatures": True,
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
    def __init__(self, page, folder, home):
        self.page, self.folder, self.home = page, folder, home

    def text(self):
        return self.page.evaluate(READ_SCREEN)

    def bold_text(self):
        return self.page.evaluate(READ_BOLD)

    def texts(self, selector):
        return self.page.locator(f"{selector}:visible").all_inner_texts()

    def suggestions(self):
        return self.texts(SUGGESTION)

    def outline(self):
        return self.texts(".outline-tree .monaco-list-row")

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
        self.pick(str(self.folder / name), Path(name).name)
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

    def write_until_offered(self, text, word):
        """Writes until a list opens unasked: keys that come during a slow answer can close it."""
        self.write(text)
        self.summon(["Backspace", text[-1]], SUGGESTION, re.compile(f"^{word}$"))

    def choose(self, title):
        """Picks the code action whose title has these words."""
        self.summon(["Control+."], ".action-widget .action", title).dispatch_event("click")

    def configure(self, settings):
        write_json(self.home / SETTINGS, settings)

    def reset(self):
        self.press("Escape")
        while tabs := len(self.texts(".tabs-container .tab")):
            self.run("View: Revert and Close Editor")
            eventually(lambda: len(self.texts(".tabs-container .tab")) < tabs)
        if self.texts(".notification-toast"):
            self.run("Notifications: Clear All Notifications")
        self.configure({})
        self.shows("No Problems")


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def build_extension():
    npm = program("npm")
    require((EXTENSION / "node_modules").is_dir(), "editors/vscode/node_modules")
    for script in ["check", "package"]:
        subprocess.run([npm, "run", script], cwd=EXTENSION, check=True)
    return EXTENSION / "syllabify.vsix"


def search_path(home):
    """A PATH whose only server is a link in home/bin, which a test may take away."""
    (home / "bin").mkdir()
    (home / "bin" / SERVER.name).symlink_to(SERVER)
    (home / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
    others = [folder for folder in os.get_exec_path() if not Path(folder, SERVER.name).exists()]
    return os.pathsep.join([str(home / "bin"), *others])


@contextmanager
def code_server(home, package):
    """Serves VS Code with the extension installed, and gives its address."""
    command = [program("code-server"), "--user-data-dir", home / "data"]
    command += ["--extensions-dir", home / "extensions"]
    # Without VSCODE_CLI, a login shell's PATH would replace this one.
    variables = environment(home) | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    variables["PATH"] = search_path(home)
    subprocess.run([*command, "--install-extension", package], env=variables, check=True)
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
def open_workbench(folder, home, package):
    require(find_spec("playwright"), "playwright")
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    write_json(home / "data" / "User" / "settings.json", QUIET)
    write_json(home / SETTINGS, {})
    with code_server(home, package) as address, sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[offline, "--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}?folder={folder}")
        page.locator(".explorer-folders-view").wait_for()
        yield Workbench(page, folder, home)
