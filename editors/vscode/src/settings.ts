import { ConfigurationTarget, workspace } from "vscode";

const TABLES = ["exclude", "forms", "words", "rules", "define", "weights"];
const HINTS = ["counts", "stress", "rhyme"];

/** The server's settings, less those that the user has not set: its own defaults decide those. */
export function chosenSettings(): object {
  return { ...chosen("syllabify", TABLES), hints: chosen("syllabify.hints", HINTS) };
}

function chosen(section: string, keys: string[]): object {
  const settings = workspace.getConfiguration(section);
  const isSet = (key: string) => {
    const values = settings.inspect(key);
    // Emptying a text box in the Settings editor can leave "" behind.
    return (values?.workspaceValue ?? values?.globalValue ?? "") !== "";
  };
  return Object.fromEntries(keys.filter(isSet).map((key) => [key, settings.get(key)]));
}

export async function toggleCounts(): Promise<void> {
  const hints = workspace.getConfiguration("syllabify.hints");
  const target =
    hints.inspect("counts")?.workspaceValue === undefined
      ? ConfigurationTarget.Global
      : ConfigurationTarget.Workspace;
  await hints.update("counts", !hints.get("counts"), target);
}
