import { homedir } from "node:os";
import { commands, languages, Uri, window, workspace } from "vscode";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import {
  DidChangeConfigurationNotification,
  ErrorCodes,
  LanguageClient,
  ResponseError,
} from "vscode-languageclient/node";
import { hasOwnOutline, servedDocuments } from "./documents";
import { toggleCounts, withSpareCharacter } from "./hints";
import { findServer } from "./server";
import { chosenSettings } from "./settings";
import { Suggestions } from "./suggestions";

const RESTARTING_SETTINGS = ["syllabify.server.path", "syllabify.extraLanguages"];

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Syllabify", { log: true });
  const suggestions = new Suggestions();
  let running = Promise.resolve<LanguageClient | undefined>(undefined);
  let isNeeded = false;

  // Each restart waits for the last, so that two servers never run at once.
  const restart = async () => {
    isNeeded ||= workspace.textDocuments.some((it) => languages.match(servedDocuments(), it));
    running = running.then(async (client) => {
      await client?.dispose().catch((error) => log.error(error));
      await suggestions.reset();
      return isNeeded ? start(context, log, suggestions) : undefined;
    });
    await running;
  };

  context.subscriptions.push(
    { dispose: async () => (await running)?.dispose() },
    log,
    commands.registerCommand("syllabify.restart", restart),
    commands.registerCommand("syllabify.suggest", () => suggestions.ask()),
    commands.registerCommand("syllabify.toggleCounts", async () => toggleCounts(await running)),
    workspace.onDidOpenTextDocument(() => isNeeded || restart()),
    workspace.onDidChangeTextDocument((change) => suggestions.noteEdit(change)),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (RESTARTING_SETTINGS.some((setting) => change.affectsConfiguration(setting))) {
        await restart();
      } else if (change.affectsConfiguration("syllabify")) {
        // The server answers this by asking for its settings again.
        const client = await running;
        await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  await restart();
}

async function start(
  context: ExtensionContext,
  log: LogOutputChannel,
  suggestions: Suggestions,
): Promise<LanguageClient | undefined> {
  const command = await findServer(context, log);
  if (!command) {
    return undefined;
  }
  const client: LanguageClient = new LanguageClient(
    "syllabify",
    "Syllabify",
    // By default it would run in the workspace, which may not be trusted.
    { command, args: ["--stdio"], options: { cwd: homedir() } },
    {
      documentSelector: servedDocuments(),
      outputChannel: log,
      initializationOptions: () => chosenSettings(),
      middleware: {
        // A request may leave just as the server is told to stop. Its refusal is no fault to show.
        sendRequest: (type, params, token, next) =>
          next(type, params, token).catch((error) => {
            throw client.isRunning() ? error : new ResponseError(ErrorCodes.ConnectionInactive, "");
          }),
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) => chosenSettings(scopeUri ? Uri.parse(scopeUri) : undefined)),
        },
        provideCompletionItem: (...request) => suggestions.provide(client, ...request),
        provideDocumentSymbols: (document, token, next) =>
          hasOwnOutline(document) ? undefined : next(document, token),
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
