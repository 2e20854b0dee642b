// Fills dist/ with the bundled extension, the server's wheel, and the notices of both.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const REPOSITORY = join("..", "..");
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/** The folders of the packages that the bundle has code from. */
function bundledPackages(metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap((output) => Object.keys(output.inputs))
    .map((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders.filter(Boolean))].sort();
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)|notice/i.test(file));
  if (files.length === 0) {
    throw new Error(`${name} is in the bundle, and has no licence file`);
  }
  return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
}

rmSync("dist", { recursive: true, force: true });

// On Windows, python3 is often only a link to the Store.
const python = process.platform === "win32" ? "python" : "python3";
const pip = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", REPOSITORY];
execFileSync(python, pip, { stdio: "inherit" });
const wheel = `dist/${readdirSync("dist")[0]}`;
const hash = createHash("sha256").update(readFileSync(wheel)).digest("hex").slice(0, 8);

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  external: ["vscode"],
  define: { WHEEL: JSON.stringify(wheel), WHEEL_HASH: JSON.stringify(hash) },
  bundle: true,
  minify: true,
  metafile: true,
});

const notices = [
  "This extension carries the server's wheel and, in extension.js, the packages that follow it.",
  `syllabify-lsp\n\n${readFileSync(join(REPOSITORY, "NOTICE"), "utf8").trim()}`,
  ...bundledPackages(metafile).map(noticeOf),
];
writeFileSync(join("dist", "NOTICE"), `${notices.join(RULE)}\n`);
