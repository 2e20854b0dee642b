import { workspace } from "vscode";
import type { TextDocument } from "vscode";

// VS Code opens chord sheets and LRC as plain text, unless an extension adds their languages.
const PLAIN_LANGUAGES = ["chordpro", "haiku", "lrc", "org", "plaintext"];
// VS Code opens .mdx and .qmd as plain text, unless an extension adds their languages.
const MARKDOWN_LANGUAGES = ["markdown", "mdx", "quarto"];
const FRONT_MATTER = /^---\r?\n.*?\n---/s;
const HEADING = /^[ >]*#{1,6}\s|\S[ \t]*\r?\n {0,3}(=+|-+)[ \t]*$/m;

export function servedDocuments(): { language: string; scheme: string }[] {
  const extra = workspace.getConfiguration("syllabify").get<string[]>("extraLanguages", []);
  return [...PLAIN_LANGUAGES, ...MARKDOWN_LANGUAGES, ...extra].flatMap((language) => [
    { language, scheme: "file" },
    { language, scheme: "untitled" },
  ]);
}

/** A second source of symbols would split the Outline in two. */
export function hasOwnOutline(document: TextDocument): boolean {
  if (MARKDOWN_LANGUAGES.includes(document.languageId)) {
    return HEADING.test(document.getText().replace(FRONT_MATTER, ""));
  }
  return !PLAIN_LANGUAGES.includes(document.languageId);
}
