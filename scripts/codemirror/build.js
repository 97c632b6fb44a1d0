// Writes the bundle, and beside it the licence of each package that went into it.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../../src/barsmith/studio/page/vendor";

const { metafile } = await build({
  entryPoints: ["exports.js"],
  outfile: `${VENDOR}/codemirror.js`,
  banner: { js: "// CodeMirror 6, under the MIT licence: see codemirror.LICENSE.txt. Built by scripts/codemirror." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/codemirror.LICENSE.txt`, licences.join(`\n${"-".repeat(79)}\n\n`));
