// The static site's size and first solution, and two-phase in Chromium beside the program and cubing.js.
//
//   CUBING=FOLDER node benches/browser.js
//
// It needs `.ci/page install`, `.ci/page build` and `cargo build --release`. FOLDER is where `npm install cubing` was run.

import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { host, launch, root, target } from "../tests/page/browser.js";

const CUBES = 300;
const LOADS = 5;

const site = join(target, "site");
const scratch = mkdtempSync(join(tmpdir(), "cubesift-bench-"));
const browser = await launch();

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(words: string[], input?: string) => any[]} The program's JSON, with no cache. */
function cubesift(words, input = "") {
  const env = { CUBESIFT_CACHE: scratch };
  const printed = execFileSync(join(target, "release/cubesift"), [...words, "--json"], {
    env,
    input,
    stdio: "pipe",
  });
  return String(printed)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const cubes = cubesift(["scramble", "-n", String(CUBES), "--seed", "1231"]);

/** Milliseconds from the request for the page, in a new profile, until it shows a solution. */
async function firstSolution() {
  const [server, times] = [await host(site), /** @type {number[]} */ ([])];
  for (const { stickers } of cubes.slice(0, LOADS)) {
    const colours = [...stickers].map((face) => "WRGYOB"["URFDLB".indexOf(face)]).join("");
    const page = await browser.newPage();
    await page.goto(`${server.address}#cube=${colours}`, { waitUntil: "commit" });
    const solve = async () => {
      const pause = () => new Promise((resume) => setTimeout(resume, 5));
      while (document.body?.dataset.busy !== "false") await pause();
      document.getElementById("solve")?.click();
      while (document.getElementById("player")?.hidden) await pause();
      return performance.now();
    };
    times.push(await page.evaluate(solve));
    await page.close();
  }
  server.close();
  return times.sort((a, b) => a - b)[LOADS >> 1];
}

/**
 * Bundles a module that defines `solve`, and times it on each cube after one to warm up.
 * @type {(name: string, modules: string, source: string) => Promise<void>}
 */
async function race(name, modules, source) {
  const folder = mkdtempSync(join(scratch, "page-"));
  symlinkSync(modules, join(folder, "node_modules"));
  writeFileSync(
    join(folder, "index.html"),
    `<script type="module">${source}; window.solve = solve;</script>`,
  );
  writeFileSync(
    join(folder, "vite.config.mjs"),
    'export default { base: "./", worker: { format: "es" }, build: { modulePreload: false } };',
  );
  execFileSync(join(root, "tests/page/node_modules/.bin/vite"), ["build"], {
    cwd: folder,
    stdio: "pipe",
  });
  const [server, page] = [await host(join(folder, "dist")), await browser.newPage()];
  await page.goto(server.address);
  await page.waitForFunction("window.solve");
  const { milliseconds, solutions } = await page.evaluate(async (all) => {
    const { solve } = /** @type {any} */ (window);
    await solve(all[0]);
    const [start, found] = [performance.now(), /** @type {string[]} */ ([])];
    for (const cube of all) found.push(await solve(cube));
    return { milliseconds: performance.now() - start, solutions: found };
  }, cubes);
  await page.close();
  server.close();
  row(name, milliseconds, solutions);
}

/** @type {(name: string, milliseconds: number, solutions: string[]) => void} */
function row(name, milliseconds, solutions) {
  const both = solutions.map((moves, place) => `${cubes[place].moves} ${moves}`).join("\n");
  if (!cubesift(["check", "--batch", "-"], both).every(({ solved }) => solved))
    throw new Error(`${name} is wrong`);
  const moves = sum(solutions.map((solution) => solution.split(" ").length)) / CUBES;
  console.log(`| ${name} | ${(milliseconds / CUBES).toFixed(2)} | ${moves.toFixed(2)} |`);
}

const files = readdirSync(site).map((name) => readFileSync(join(site, name)));
for (const [name, compress] of Object.entries({ Brotli: brotliCompressSync, gzip: gzipSync })) {
  const bytes = sum(files.map((file) => compress(file).length));
  console.log(`The site is ${(bytes / 1e6).toFixed(2)} MB with ${name}.`);
}
console.log(`Its first solution shows after ${Math.round(await firstSolution())} ms.\n`);
console.log(`| Mean of ${CUBES} cubes | Milliseconds | Moves |\n|---|--:|--:|`);
const states = cubes.map(({ stickers }) => stickers).join("\n");
const native = cubesift(["solve", "--threads", "1", "--batch", "-"], states);
row(
  "the program, no cache",
  1000 * sum(native.map(({ seconds }) => seconds)),
  native.map(({ moves }) => moves),
);

const modules = join(scratch, "modules");
cpSync(join(target, "npm"), join(modules, "cubesift"), { recursive: true });
for (const length of [20, 21]) {
  await race(
    `WebAssembly, to ${length} moves`,
    modules,
    `import * as cubesift from "cubesift";
    const solve = ({ stickers }) => cubesift.solve(stickers, { max_length: ${length} }).moves`,
  );
}
if (process.env.CUBING) {
  await race(
    "cubing.js",
    resolve(process.env.CUBING, "node_modules"),
    `import { cube3x3x3 } from "cubing/puzzles";
    import { experimentalSolve3x3x3IgnoringCenters as search } from "cubing/search";
    const solve = async ({ moves }) => String(await search((await cube3x3x3.kpuzzle()).defaultPattern().applyAlg(moves)))`,
  );
}
await browser.close();
rmSync(scratch, { recursive: true });
