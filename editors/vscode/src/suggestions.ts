import { CompletionItemKind, CompletionList, CompletionTriggerKind } from "vscode";
import { commands, window, workspace } from "vscode";
import type { CancellationToken, CompletionContext, Position } from "vscode";
import type { TextDocument, TextDocumentChangeEvent } from "vscode";
import type { LanguageClient, ProvideCompletionItemsSignature } from "vscode-languageclient/node";
import { servedDocuments } from "./documents";
import { isVerse } from "./hints";

/**
 * VS Code opens its list at each word of plain text, lets Enter accept from it, and tells a server
 * nothing of whether the writer asked. The key bindings in package.json fill that gap: Ctrl+Space
 * calls `ask`, and Enter ends the line in the languages that `syllabify.unaskedListIn` names.
 */
export class Suggestions {
  private isAsked = false;
  private hasTyped = false;
  private line: number | undefined; // of the latest list

  async ask(): Promise<void> {
    this.isAsked = true;
    this.hasTyped = false;
    await keepEnterIn([]);
    await commands.executeCommand("hideSuggestWidget");
    await commands.executeCommand("editor.action.triggerSuggest");
  }

  async noteEdit({ document, contentChanges }: TextDocumentChangeEvent): Promise<void> {
    if (document !== window.activeTextEditor?.document) {
      return;
    }
    this.hasTyped ||= contentChanges.some(({ text }) => text !== "");
    // Another extension may open a list, of links say, in which we have no part.
    const hasLeft = contentChanges.some(({ range }) => range.start.line !== this.line);
    if (hasLeft && this.line !== undefined) {
      this.line = undefined;
      await keepEnterIn([]);
    }
  }

  async reset(): Promise<void> {
    const languages = servedDocuments().map(({ language }) => language);
    await commands.executeCommand("setContext", "syllabify.languages", languages);
    await keepEnterIn([]);
  }

  async provide(
    client: LanguageClient,
    document: TextDocument,
    position: Position,
    context: CompletionContext,
    token: CancellationToken,
    next: ProvideCompletionItemsSignature,
  ) {
    // A list that is only being narrowed, or widened by Backspace, is still the same list.
    if (context.triggerKind !== CompletionTriggerKind.TriggerForIncompleteCompletions) {
      const isSameList = this.isAsked && !this.hasTyped;
      this.isAsked = isSameList || !opensByItself(document, position, context);
    }
    this.hasTyped = false;
    this.line = position.line;
    const { isAsked } = this;
    const [list, isInVerse] = await Promise.all([
      next(document, position, context, token),
      !isAsked && isVerse(client, document, position.line).catch(() => false),
    ]);
    const items = (Array.isArray(list) ? list : list?.items) ?? [];
    if (isAsked) {
      await keepEnterIn([]);
      // Asked at each letter, the server would close the list at "nigh", on the way to "night".
      return new CompletionList(items, !isInWord(document, position));
    }
    if (!token.isCancellationRequested) {
      await keepEnterIn(isInVerse || items.length > 0 ? [document.languageId] : []);
    }
    // With no items of ours, VS Code goes on to offer the document's own words.
    return items.filter((item) => item.kind === CompletionItemKind.Keyword);
  }
}

async function keepEnterIn(languages: string[]): Promise<void> {
  await commands.executeCommand("setContext", "syllabify.unaskedListIn", languages);
}

function opensByItself(
  document: TextDocument,
  position: Position,
  context: CompletionContext,
): boolean {
  if (context.triggerKind === CompletionTriggerKind.TriggerCharacter) {
    return true;
  }
  const editor = workspace.getConfiguration("editor", document);
  const setting = editor.get("quickSuggestions.other") ?? editor.get("quickSuggestions");
  return isInWord(document, position) && setting !== "off" && setting !== false;
}

function isInWord(document: TextDocument, position: Position): boolean {
  return /\S$/.test(document.lineAt(position).text.slice(0, position.character));
}
