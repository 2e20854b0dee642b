import { setTimeout as sleep } from "node:timers/promises";
import { ConfigurationTarget, Range, window, workspace } from "vscode";
import type { InlayHint, TextDocument } from "vscode";
import { DocumentSymbolRequest, InlayHintRequest } from "vscode-languageclient/node";
import type { DocumentSymbol, LanguageClient } from "vscode-languageclient/node";

const WORD_JOINER = "\u2060"; // has no width
const TRIES = 10;
const RETRY_MILLISECONDS = 200;

/** As you type, VS Code turns the last character of the line's hint into "…". */
export function withSpareCharacter(hint: InlayHint): InlayHint {
  hint.label += WORD_JOINER;
  return hint;
}

/** Whether the server gives a count to any line of the range, or else of the whole document. */
async function hasCounts(
  client: LanguageClient,
  document: TextDocument,
  range = new Range(0, 0, document.lineCount, 0),
): Promise<boolean> {
  const hints = await client.sendRequest(InlayHintRequest.type, {
    textDocument: { uri: client.code2ProtocolConverter.asUri(document.uri) },
    range: client.code2ProtocolConverter.asRange(range),
  });
  return hints?.some(({ label }) => /^\d/.test(String(label))) ?? false;
}

async function poemsOf(client: LanguageClient, document: TextDocument): Promise<DocumentSymbol[]> {
  const params = client.code2ProtocolConverter.asDocumentSymbolParams(document);
  return ((await client.sendRequest(DocumentSymbolRequest.type, params)) ?? []) as DocumentSymbol[];
}

const UNSUNG_ROWS = 3; // a blank, a label and chords may follow the last line with a count
const CHORD_ROW = /^\s*([A-G]\S{0,5}\s+)+[A-G]\S{0,5}$/; // roughly, for a song with no words yet

export async function isVerse(client: LanguageClient, document: TextDocument, line: number) {
  if (CHORD_ROW.test(document.lineAt(line).text)) {
    return true;
  }
  const first = Math.max(line - UNSUNG_ROWS, 0);
  // A count costs less than the outline, and is there from a poem's first line.
  if (workspace.getConfiguration("syllabify.hints", document).get("counts")) {
    const rows = document.lineAt(first).range.union(document.lineAt(line).range);
    return hasCounts(client, document, rows);
  }
  const poems = await poemsOf(client, document);
  return poems.some(({ range }) => range.start.line <= line && first <= range.end.line);
}

export async function toggleCounts(client: LanguageClient | undefined): Promise<void> {
  const document = window.activeTextEditor?.document;
  const hints = workspace.getConfiguration("syllabify.hints", document?.uri ?? null);
  const values = hints.inspect<boolean>("counts");
  const [target, before] =
    values?.workspaceFolderValue !== undefined
      ? [ConfigurationTarget.WorkspaceFolder, values.workspaceFolderValue]
      : values?.workspaceValue !== undefined
        ? [ConfigurationTarget.Workspace, values.workspaceValue]
        : [ConfigurationTarget.Global, values?.globalValue];
  const wanted = !hints.get("counts");
  const shown = client && document && (await hasCounts(client, document));
  await hints.update("counts", wanted, target);
  if (!client || !document || !(shown || (await poemsOf(client, document)).length)) {
    return;
  }
  // The server does not say when it has taken up a setting, or that a file outranks it.
  for (let tries = 0; tries < TRIES; tries++) {
    await sleep(RETRY_MILLISECONDS);
    if ((await hasCounts(client, document)) !== shown) {
      return;
    }
  }
  await hints.update("counts", before, target);
  void window.showInformationMessage(
    `The counts stay ${shown ? "on" : "off"}: hints.counts is set in the project's ` +
      "syllabify.toml or pyproject.toml, which outranks the editor's settings.",
  );
}
