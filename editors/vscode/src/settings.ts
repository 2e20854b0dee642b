import { workspace } from "vscode";
import type { Uri } from "vscode";

const TABLES = ["exclude", "forms", "words", "rules", "define", "weights", "strictness", "accent"];
const HINTS = ["counts", "stress", "rhyme", "prose"];

/** The server's settings, less those that the user has not set: its own defaults decide those. */
export function chosenSettings(folder?: Uri): object {
  const hints = chosen("syllabify.hints", HINTS, folder);
  return { ...chosen("syllabify", TABLES, folder), hints };
}

function chosen(section: string, keys: string[], folder?: Uri): object {
  const settings = workspace.getConfiguration(section, folder ?? null);
  const isSet = (key: string) => {
    const values = settings.inspect(key);
    const value = values?.workspaceFolderValue ?? values?.workspaceValue ?? values?.globalValue;
    // Emptying a text box in the Settings editor can leave "" behind.
    return (value ?? "") !== "";
  };
  return Object.fromEntries(keys.filter(isSet).map((key) => [key, settings.get(key)]));
}
