import { execFile } from "node:child_process";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { commands, ProgressLocation, window, workspace } from "vscode";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import which from "which";

// build.mjs defines these.
declare const WHEEL: string;
declare const WHEEL_HASH: string;

const PROGRAM = "syllabify-lsp";
const PATH_SETTING = "syllabify.server.path";
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";
// On macOS, python3 is often the system's old one.
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const PROBE_MILLISECONDS = 30_000;

/** The server's program. Where there is none, the user is told what to do. */
export async function findServer(
  context: ExtensionContext,
  log: LogOutputChannel,
): Promise<string | undefined> {
  const chosen = chosenProgram();
  const installed = join(environmentOf(context), SCRIPTS, PROGRAM);
  for (const program of chosen ? [chosen] : [PROGRAM, installed]) {
    if ((await outputOf(program, ["--version"], log)).startsWith(PROGRAM)) {
      return which(program);
    }
  }
  void (chosen ? explainWrongPath(chosen) : offerToInstall(context, log));
  return undefined;
}

/** A name to look for on PATH, or an absolute path. */
function chosenProgram(): string | undefined {
  const program = workspace.getConfiguration().get<string>(PATH_SETTING);
  if (!program || basename(program) === program) {
    return program;
  }
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const expanded = program.replace(/^~(?=[/\\])/, homedir);
  return resolve(folder ?? homedir(), expanded);
}

/** Named for the wheel, so that an updated extension does not go on running an old server. */
function environmentOf(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, `server-${WHEEL_HASH}`);
}

async function run(program: string, args: string[], signal: AbortSignal): Promise<string> {
  // Not in the workspace, which may not be trusted.
  const options = { cwd: homedir(), signal, windowsHide: true };
  const running = promisify(execFile)(await which(program), args, options);
  running.child.stdin?.end();
  return (await running).stdout;
}

/** What a program prints, or nothing if it is missing or fails. */
function outputOf(program: string, args: string[], log: LogOutputChannel): Promise<string> {
  return run(program, args, AbortSignal.timeout(PROBE_MILLISECONDS)).catch((error) => {
    log.info(error.message);
    return "";
  });
}

async function explainWrongPath(program: string): Promise<void> {
  const exists = await which(program, { nothrow: true });
  // A notification turns [text](command:…) into a link, and a folder may be named anything.
  const name = program.replaceAll("](", "] (");
  const fault = exists ? `${name} is not a working ${PROGRAM}` : `Cannot find the program ${name}`;
  const advice = `Correct ${PATH_SETTING}, or clear it and Syllabify will find its own server.`;
  if (await window.showWarningMessage(`${fault}. ${advice}`, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}

async function offerToInstall(context: ExtensionContext, log: LogOutputChannel): Promise<void> {
  const offer =
    "Syllabify needs its server. Install it in the extension's own storage? " +
    "This needs Python 3.11 or newer, and downloads a few libraries.";
  if (!(await window.showInformationMessage(offer, "Install"))) {
    return;
  }
  const python = await findPython(log);
  if (!python) {
    const advice = "Install it, restart VS Code, and Syllabify will ask again.";
    void window.showErrorMessage(`Cannot find Python 3.11 or newer. ${advice}`);
  } else if (await install(python, context, log)) {
    await commands.executeCommand("syllabify.restart");
  }
}

async function findPython(log: LogOutputChannel): Promise<string | undefined> {
  const probe = ["-I", "-c", "import sys; print(sys.version_info >= (3, 11))"];
  for (const python of PYTHONS) {
    if ((await outputOf(python, probe, log)).startsWith("True")) {
      return python;
    }
  }
  return undefined;
}

async function install(python: string, context: ExtensionContext, log: LogOutputChannel) {
  const environment = environmentOf(context);
  const title = "Installing Syllabify's server";
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    try {
      // It holds only older versions, and what an interrupted installation left.
      await rm(context.globalStorageUri.fsPath, { recursive: true, force: true });
      progress.report({ message: "making a Python environment" });
      await run(python, ["-I", "-m", "venv", environment], stop.signal);
      progress.report({ message: "fetching its libraries", increment: 25 });
      const pip = ["-I", "-m", "pip", "install", "--no-input", context.asAbsolutePath(WHEEL)];
      log.info(await run(join(environment, SCRIPTS, "python"), pip, stop.signal));
      return true;
    } catch (error) {
      if (!token.isCancellationRequested) {
        // venv gives its advice, such as to install python3-venv, on standard output.
        const { message, stdout } = error as Error & { stdout?: string };
        log.error(`${message}\n${stdout ?? ""}`);
        void explainFailure(log);
      }
      return false;
    }
  });
}

async function explainFailure(log: LogOutputChannel): Promise<void> {
  const message =
    "Syllabify's server could not be installed. That needs a network connection and, on Debian " +
    "or Ubuntu, the package python3-venv. Run Syllabify: Restart Server to try again.";
  if (await window.showErrorMessage(message, "Show Log")) {
    log.show();
  }
}
