// Writes what the Python package serves: the bundles, their style sheets and the icons' outlines.
import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "../bm_widget/static";
const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));

async function script(entry, globalName) {
  const options = { bundle: true, minify: true, format: "iife", target: "es2022", write: false };
  return (await build({ ...options, entryPoints: [entry], globalName })).outputFiles[0].text;
}

// anywidget imports a module afresh for each widget, and a browser never frees one. So only the
// first copy on a page is run, and the rest hand out that one's widget.
async function widgetModule(entry) {
  const code = await script(entry, "bundle");
  const key = `bm-widget ${createHash("sha256").update(code).digest("hex").slice(0, 16)}`;
  const start = `function start(){${code}return bundle.default}`;
  return `${start}\nexport default (globalThis[Symbol.for("${key}")]??=start());\n`;
}

await mkdir(OUT, { recursive: true });
await writeFile(`${OUT}/widget.js`, await widgetModule("src/main.tsx"));
await writeFile(`${OUT}/editor.js`, await widgetModule("src/editor/main.tsx"));
await writeFile(`${OUT}/lab.js`, await widgetModule("src/lab/main.tsx"));
await writeFile(`${OUT}/exercise.js`, await widgetModule("src/exercise/main.tsx"));
await writeFile(`${OUT}/invitation.js`, await widgetModule("src/invitation/main.tsx"));
await writeFile(`${OUT}/guest.js`, await script("src/guest/main.tsx"));
await writeFile(`${OUT}/pupil.js`, await script("src/pupil/main.tsx"));
await writeFile(`${OUT}/replay.js`, await script("src/replay/main.tsx"));
await writeFile(`${OUT}/site.js`, await script("src/site.ts"));
await build({
  entryPoints: [
    "picture",
    "widget",
    "editor-forms",
    "lab",
    "exercise",
    "invitation",
    "guest",
    "pupil",
    "replay",
    "print",
    "rules",
    "welcome",
  ].map((name) => `styles/${name}.css`),
  bundle: true,
  minify: true,
  outdir: OUT,
});

const { icons } = await readJson("node_modules/@iconify-json/game-icons/icons.json");
// On a square of 512, a second decimal place cannot be seen, and every board would carry it.
const shortened = (outline) =>
  outline
    .replace(/-?\d*\.\d+/g, (number) => ` ${Math.round(number * 10) / 10}`)
    .replace(/(?<=[a-z ]) +| +(?=-)/gi, "");
const outlines = (await readJson("icons.json")).map((name) => [
  name,
  shortened(/ d="([^"]+)"/.exec(icons[name].body)[1]),
]);
await writeFile(`${OUT}/icons.json`, JSON.stringify(Object.fromEntries(outlines)));
await copyFile("node_modules/preact/LICENSE", `${OUT}/PREACT-LICENSE`);
