import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { commands, window, workspace } from "vscode";
import type { ExtensionContext, InlayHint, LogOutputChannel } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import which from "which";
import { chosenSettings, toggleCounts } from "./settings";

const LANGUAGES = ["haiku", "markdown", "org", "plaintext"];
const WORD_JOINER = "\u2060"; // has no width
const SERVER_SETTING = "syllabify.server.path";

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Syllabify", { log: true });
  let running = start(log);

  // Each restart waits for the last, so that two servers never run at once.
  const restart = () =>
    (running = running.then(async (client) => {
      await client?.dispose().catch((error) => log.error(error));
      return start(log);
    }));

  context.subscriptions.push(
    { dispose: async () => (await running)?.dispose() },
    log,
    commands.registerCommand("syllabify.restart", async () => void (await restart())),
    commands.registerCommand("syllabify.toggleCounts", toggleCounts),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_SETTING)) {
        await restart();
      } else if (change.affectsConfiguration("syllabify")) {
        // The server answers this by asking for its settings again.
        const client = await running;
        await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  await running;
}

async function start(log: LogOutputChannel): Promise<LanguageClient | undefined> {
  const program = serverProgram();
  const command = await which(program, { nothrow: true });
  if (!command) {
    void explainMissing(program);
    return undefined;
  }
  const client = new LanguageClient(
    "syllabify",
    "Syllabify",
    // By default it would run in the workspace, which may not be trusted.
    { command, args: ["--stdio"], options: { cwd: homedir() } },
    {
      documentSelector: LANGUAGES.flatMap((language) => [
        { language, scheme: "file" },
        { language, scheme: "untitled" },
      ]),
      outputChannel: log,
      initializationOptions: chosenSettings,
      middleware: {
        workspace: { configuration: ({ items }) => items.map(chosenSettings) },
        provideInlayHints: async (document, range, token, next) =>
          (await next(document, range, token))?.map(withSpareCharacter),
      },
    },
  );
  // The client shows its own message when it fails to start.
  return client.start().then(
    () => client,
    () => undefined,
  );
}

/** As you type, VS Code turns the last character of the line's hint into "…". */
function withSpareCharacter(hint: InlayHint): InlayHint {
  hint.label += WORD_JOINER;
  return hint;
}

/** A name to look for on PATH, or an absolute path. */
function serverProgram(): string {
  const program = workspace.getConfiguration().get<string>(SERVER_SETTING) || "syllabify-lsp";
  if (basename(program) === program) {
    return program;
  }
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const expanded = program.replace(/^~(?=[/\\])/, homedir);
  return resolve(folder ?? homedir(), expanded);
}

async function explainMissing(program: string): Promise<void> {
  // A notification turns [text](command:…) into a link, and a folder may be named anything.
  const name = program.replaceAll("](", "] (");
  const choice = await window.showWarningMessage(
    `Cannot find ${name}. Install it with "pipx install ." in a clone of Syllabify, ` +
      `or set ${SERVER_SETTING}.`,
    "Open Settings",
    "Try Again",
  );
  if (choice === "Open Settings") {
    await commands.executeCommand("workbench.action.openSettings", SERVER_SETTING);
  } else if (choice === "Try Again") {
    await commands.executeCommand("syllabify.restart");
  }
}
