// Writes what the Python package serves: the bundles, their style sheets and the icons' outlines.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "../bm_widget/static";
const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));

await mkdir(OUT, { recursive: true });
await build({
  entryPoints: { widget: "src/main.tsx", lab: "src/lab/main.tsx" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: OUT,
});
await build({
  entryPoints: { replay: "src/replay/main.tsx" },
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  outdir: OUT,
});
await build({
  entryPoints: ["picture", "widget", "lab", "replay"].map((name) => `styles/${name}.css`),
  bundle: true,
  minify: true,
  outdir: OUT,
});

const { icons } = await readJson("node_modules/@iconify-json/game-icons/icons.json");
const outlines = (await readJson("icons.json")).map((name) => [
  name,
  / d="([^"]+)"/.exec(icons[name].body)[1],
]);
await writeFile(`${OUT}/icons.json`, JSON.stringify(Object.fromEntries(outlines)));
await copyFile("node_modules/preact/LICENSE", `${OUT}/PREACT-LICENSE`);
