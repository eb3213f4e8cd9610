// Usage: node build.js MODULE.wasm PAGE.html
// Puts the page, its worker and the engine into one file.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const [engine, out] = process.argv.slice(2);
const here = import.meta.dirname;
const read = (path) => readFileSync(join(here, path), "utf8");

function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join(here, "page", entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    loader: { ".csv": "text", ".txt": "text", ".woff2": "dataurl" },
    define,
  });
  return outputFiles[0].text;
}

const { packages } = JSON.parse(read("package-lock.json"));
const bundled = Object.keys(packages).filter((path) => path && !packages[path].dev);
const parts = {
  style: bundle("style/index.css"),
  script: bundle("main.tsx", { WORKER: JSON.stringify(bundle("engine/worker.ts")) }),
  engine: gzipSync(readFileSync(engine), { level: 9 }).toString("base64"),
  notices: bundled.map((path) => `${path}\n\n${read(`${path}/LICENSE`)}`).join("\n\n"),
};
const page = read("page/index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync(dirname(out), { recursive: true });
writeFileSync(out, page);
process.stdout.write(`${out}: ${(page.length / 1e6).toFixed(1)} MB\n`);
