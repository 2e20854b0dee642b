"""The real Emacs in a terminal: keys go in, and the screen is read."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.editors.support import (
    CONTRACTED_HAIKU,
    EXTENSIONS,
    HTML_HAIKU,
    MESSAGE,
    PATIENCE,
    README,
    REPOSITORY,
    SERVER,
    WRONG_HAIKU,
    documented,
    environment,
    eventually,
    program,
    require,
)

PACKAGE = REPOSITORY / "editors" / "emacs" / "syllabify.el"
USE_PACKAGE, REQUIRE, HTML_AND_JSON = documented("Emacs")
DEBIAN_PACKAGES = Path("/usr/share/emacs/site-lisp/elpa-src")
COUNTED = ["\n5 snow on the window\n", "\n6/7 a kettle starts to sing\n"]
ORG_HOOK = "(global-syllabify-mode -1) (add-hook 'org-mode-hook #'syllabify-mode)"
SERVERS = """(seq-count (lambda (p) (string-prefix-p "EGLOT" (process-name p)))
                        (seq-filter #'process-command (process-list)))"""


@pytest.fixture(scope="module")
def emacs():
    return program(
        "emacs", "-Q", "--batch", "--eval=(kill-emacs (if (< emacs-major-version 29) 1 0))"
    )


@pytest.fixture
def edit(emacs, terminal):
    def edit(name, text, setup="", base=USE_PACKAGE):
        (terminal.folder / name).write_text(text, encoding="utf-8")
        config = terminal.home / ".emacs.d"
        config.mkdir()
        # Native compilation would run in the background of every test, and outlive it.
        (config / "early-init.el").write_text(
            "(setq native-comp-jit-compilation nil native-comp-enable-subr-trampolines nil)"
        )
        (config / "init.el").write_text(f"""
            {base}
            (setq eglot-connect-timeout {PATIENCE} jsonrpc-default-request-timeout {PATIENCE})
            (setq server-name "{terminal.home / "emacs"}")
            (server-start)
            {setup}""")
        terminal.start(emacs, "-nw", "--no-site-file", "--no-splash", name)
        return terminal

    return edit


def debian_package(name):
    return require(next(DEBIAN_PACKAGES.glob(f"{name}-[0-9]*/{name}.el"), None), f"elpa-{name}")


def evaluate(screen, lisp):
    """The printed value of an expression, in the buffer on show."""
    form = f"(with-current-buffer (window-buffer) {lisp})"
    command = [program("emacsclient"), "-s", screen.home / "emacs", "--eval", form]
    return subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE).strip()


@pytest.mark.parametrize("markdown_mode", [False, True])
def test_every_extension_is_served(edit, poems, markdown_mode):
    markdown = f'(load "{debian_package("markdown-mode")}")' if markdown_mode else ""
    screen = edit("notes.txt", "", base=markdown + REQUIRE)
    screen.shows("notes.txt")
    for extension in [*EXTENSIONS, ".POEM"]:
        (poems / f"haiku{extension}").write_text(WRONG_HAIKU)
        evaluate(screen, f'(find-file "haiku{extension}") (redisplay)')
        screen.shows(f" haiku{extension} ", *COUNTED)
    mode = evaluate(screen, """(buffer-local-value 'major-mode (get-buffer "haiku.md"))""")
    assert mode == ("markdown-mode" if markdown_mode else "text-mode")


def test_html_is_served_on_request(edit):
    edit("poem.html", HTML_HAIKU, HTML_AND_JSON).shows(*COUNTED)


@pytest.mark.parametrize("name", ["haiku.md", "haiku.txt"])
def test_a_pause_brings_no_error(edit, name):
    screen = edit(name, "")
    screen.shows("[eglot:")
    screen.write("snow on the window\ra kettle starts to sing now\rthe cat")
    screen.shows("\n5 snow on the window\n", "\n7 a kettle")
    screen.think(without=r"Flymake\[[1-9]")
    assert "2/5" not in screen.bold_text()
    screen.press("C-x", "C-s")
    screen.shows("\n2/5 the cat\n", "Flymake[1 0]")
    eventually(screen.bold_text, lambda bold: "2/5" in bold)


def test_a_readme_has_counts_only_on_request(edit):
    setting = "(setq-default eglot-workspace-configuration '(:syllabify (:hints (:prose t))))"
    screen = edit("README.md", README)
    screen.shows("[eglot:")
    screen.think(without=r"\n\d")
    assert evaluate(screen, "left-margin-width") == "0"
    evaluate(screen, setting)
    screen.shows("\n5 - Download the archive\n")


def test_a_buffer_with_no_file_is_declined_aloud_only_by_hand(edit):
    screen = edit("haiku.org", WRONG_HAIKU, ORG_HOOK)
    screen.shows(*COUNTED)
    assert evaluate(screen, "(with-temp-buffer (org-mode) syllabify-mode)") == "nil"
    screen.press("C-x", "b", "*scratch*", "Enter", "M-x", "syllabify-mode", "Enter")
    screen.shows("needs a buffer with a file")


@pytest.mark.parametrize("target", ["haiku.org", "unopened.org"])
def test_org_capture(edit, poems, target):
    template = f'("n" "note" plain (file "{poems / target}") "%?" :prepend t :empty-lines 1)'
    screen = edit(
        "haiku.org", WRONG_HAIKU, f"{ORG_HOOK} (setq org-capture-templates '({template}))"
    )
    screen.shows(*COUNTED)
    screen.press("M-x", "org-capture", "Enter")
    screen.shows("[n] note")
    screen.press("n")
    screen.shows("Capture buffer")
    screen.write("rain on the tin roof\rthe dog barks at the thunder\rnobody is home")
    screen.press("C-c", "C-c", "C-x", "b", target, "Enter")
    screen.shows("\n5 rain on the tin roof\n", without=["CAPTURE"])
    screen.press("M-<", "C-s", "roof", "Enter", " now")
    screen.shows("\n6/5 rain on the tin roof now\n")


@pytest.mark.parametrize("name", ["haiku.txt", "haiku.md", "haiku.org"])
def test_counts_and_diagnostic_follow_a_mend(edit, name):
    screen = edit(name, WRONG_HAIKU, f'(load "{debian_package("markdown-mode")}")')
    screen.shows(*COUNTED)
    eventually(screen.bold_text, lambda bold: {"5", "6/7"} & set(bold) == {"6/7"})
    evaluate(screen, "(flymake-show-buffer-diagnostics)")
    screen.shows(MESSAGE)
    screen.press("C-n", "C-e")
    screen.write(" now")
    screen.shows("\n7 a kettle starts to sing now\n", without=[MESSAGE])
    eventually(screen.bold_text, lambda bold: "7" not in bold)


def test_a_last_line_with_no_newline_has_one_count(edit):
    screen = edit("notes.txt", "the cat", "(setq syllabify-count-position 'line-end)")
    screen.shows("\nthe cat 2\n")
    screen.press("C-e", " sleeps")
    screen.shows("\nthe cat sleeps 3\n")


def test_a_poem_on_one_row_has_a_count_after_each_line(edit):
    screen = edit("snow.haiku", WRONG_HAIKU.strip().replace("\n", " / "))
    screen.shows("\nsnow on the window 5 / a kettle starts to sing 6/7 / the cat does not stir 5\n")


def test_a_new_file_name_declares_a_form(edit):
    screen = edit("notes.txt", "snow\na kettle\nthe cat\n")
    screen.shows("\n1 snow\n")
    screen.press("C-x", "C-w", "haiku.txt", "Enter")
    screen.shows("\n1/5 snow\n")


def test_counts_follow_scrolling(edit):
    screen = edit("notes.txt", "one more line\n" * 2000 + "the very last line\n")
    screen.shows("\n3 one more line\n")
    screen.press("M->")
    screen.shows("\n5 the very last line\n")


def test_hover(edit):
    screen = edit("snow.haiku", WRONG_HAIKU)
    screen.shows(*COUNTED)
    screen.press("C-e", "C-b")
    screen.shows("ˈwɪn")


def test_quick_fix(edit):
    screen = edit("snow.haiku", CONTRACTED_HAIKU, "(fido-vertical-mode)")
    screen.shows("\n6/7 I'm waiting for the train\n")
    screen.press("C-n", "M-x", "eglot-code-actions", "Enter")
    screen.shows("I am")
    screen.press("Enter")
    screen.shows("\n7 I am waiting for the train\n")


def test_changed_settings_need_no_restart(edit):
    screen = edit("snow.haiku", WRONG_HAIKU)
    screen.shows(*COUNTED)
    settings = "'(:syllabify (:words (:sing 2) :hints (:stress t)))"
    evaluate(screen, f"(setq-default eglot-workspace-configuration {settings})")
    screen.shows("\n5 snow on the window /", "\n7 a kettle starts to sing ×/")
    evaluate(screen, "(progn (setopt syllabify-count-position 'line-end) nil)")
    screen.shows("\nsnow on the window 5 /")


def test_only_verse_buffers_are_taken_and_they_share_a_server(edit):
    screen = edit("snow.haiku", WRONG_HAIKU)
    screen.shows(*COUNTED)
    for name in ["page.html", "paper.tex", "COMMIT_EDITMSG"]:
        state = evaluate(screen, f'(find-file "{name}") (list syllabify-mode (eglot-managed-p))')
        assert state == "(nil nil)", name
    evaluate(screen, '(find-file "rain.org") (insert "rain on the roof")')
    screen.shows("\n4 rain on the roof\n")
    assert evaluate(screen, SERVERS) == "1"


@pytest.mark.parametrize("wait_for_server", ["t", "nil"])
def test_the_users_own_server_is_not_displaced(edit, wait_for_server):
    setup = f"""(setq eglot-sync-connect {wait_for_server})
                (add-to-list 'eglot-server-programs '(text-mode "{SERVER}"))
                (add-hook 'text-mode-hook #'eglot-ensure)"""
    screen = edit("notes.txt", WRONG_HAIKU, setup)
    screen.shows("[eglot:")
    state = evaluate(screen, f"(list (type-of (eglot-current-server)) syllabify-mode {SERVERS})")
    assert state == "(eglot-lsp-server nil 1)"


def test_switching_off_leaves_nothing_behind(edit):
    screen = edit("snow.haiku", WRONG_HAIKU, "(global-syllabify-mode -1)")
    screen.shows("\nsnow on the window\n")
    state = f"""(list {SERVERS} (overlays-in 1 (point-max)) (window-margins) left-margin-width
                      flymake-mode (eglot-managed-p) completion-at-point-functions
                      project-find-functions post-command-hook window-scroll-functions
                      (local-variable-p 'eglot-server-programs) (match-buffers "EGLOT"))"""
    before = evaluate(screen, state)
    evaluate(screen, "(global-syllabify-mode 1)")
    screen.shows(*COUNTED)
    assert evaluate(screen, state) != before
    evaluate(screen, "(global-syllabify-mode -1)")
    eventually(lambda: evaluate(screen, state), before.__eq__)


def test_a_missing_server_is_explained_once_and_can_then_be_named(edit):
    setup = """(setq syllabify-server-command '("no-server") message-log-max t)"""
    screen = edit("snow.haiku", WRONG_HAIKU, setup)
    screen.shows("Cannot find no-server: run")
    screen.press("C-x", "C-f", "rain.txt", "Enter", "rain")
    screen.shows("\nrain\n")
    log = evaluate(screen, '(with-current-buffer "*Messages*" (buffer-string))')
    assert (log.count("no-server"), log.count(" times]")) == (1, 0)
    evaluate(screen, f"""(setq syllabify-server-command '("{SERVER}"))""")
    screen.shows("\n1 rain\n")


def batch(emacs, folder, *arguments):
    shutil.copy(PACKAGE, folder)
    command = [emacs, "-Q", "--batch", *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment(folder), capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize(
    "arguments",
    [["-f", "batch-byte-compile", PACKAGE.name], ["--eval", f'(checkdoc-file "{PACKAGE.name}")']],
    ids=["byte-compile", "checkdoc"],
)
def test_emacs_finds_no_fault_in_the_source(emacs, tmp_path, arguments):
    result = batch(emacs, tmp_path, *arguments)
    assert (result.returncode, result.stderr) == (0, "")


def test_package_lint_misses_only_a_home_page(emacs, tmp_path):
    lint = debian_package("package-lint")
    result = batch(emacs, tmp_path, "-l", lint, "-f", "package-lint-batch-and-exit", PACKAGE.name)
    faults = set(re.findall(r"^syllabify.el:[\d:]+ (.*)", result.stderr, re.MULTILINE))
    # Debian's package-lint is older than Emacs 29.
    faults.discard("warning: This makes the package uninstallable in all released Emacs versions.")
    assert faults == {"error: Package should have a Homepage or URL header."}
