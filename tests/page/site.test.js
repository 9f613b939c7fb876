// What only the static site and the npm package do.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { brotliCompressSync } from "node:zlib";

import { host, launch, root, target } from "./browser.js";

const site = join(target, "site");
const fresh = mkdtempSync(join(tmpdir(), "cubesift-npm-"));
const tool = (name) => join(root, "tests/page/node_modules/.bin", name);
const inFresh = (program, ...words) =>
  execFileSync(program, words, { cwd: fresh, encoding: "utf8" });

const example = readFileSync(join(root, "docs/javascript.md"), "utf8").match(
  /```js\n([^]*?)```/,
)[1];
const promised = example.match(/(?<=; \/\/ ).*/g);

let browser, packed;

before(async () => {
  browser = await launch();
  writeFileSync(join(fresh, "package.json"), '{"type": "module"}');
  const file = readdirSync(target).find((name) => name.endsWith(".tgz"));
  inFresh("npm", "install", "--offline", "--no-audit", "--no-fund", join(target, file));
  writeFileSync(join(fresh, "example.js"), example);
  packed = await import(pathToFileURL(join(fresh, "node_modules/cubesift/index.js")));
});

after(async () => {
  await browser.close();
  rmSync(fresh, { recursive: true });
});

test("the site is at most 1.5 MB with Brotli", () => {
  const sizes = readdirSync(site).map(
    (name) => brotliCompressSync(readFileSync(join(site, name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 1.5e6, `${total} bytes`);
});

test("after one visit the site works offline", async () => {
  const [server, page] = [await host(site), await browser.newPage()];
  await page.goto(server.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await page.goto(`${server.address}index.html?from=class`);
  await page.getByRole("button", { name: "Scramble", exact: true }).click();
  await page.getByRole("button", { name: "Solve", exact: true }).click();
  await page.locator("#plan-title", { hasText: "Solution" }).waitFor();
  await page.getByRole("tab", { name: "Console" }).click();
  const program = page.getByLabel("A statement");
  await program.fill("f(n) = if n == 0 then 0 else 1 + f(n - 1); f(250) + 1000; f(10^6)");
  await program.press("Enter");
  await page.locator("#log .error", { hasText: "the limit is" }).waitFor();
  assert.match(await page.locator("#log").innerText(), /1,250/);
});

test("the manual's example runs in Node, and its types are right", () => {
  assert.deepEqual(inFresh(process.execPath, "example.js").trim().split("\n"), promised);
  const check = (name) =>
    inFresh(tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", name);
  cpSync(join(fresh, "example.js"), join(fresh, "right.ts"));
  check("right.ts");
  writeFileSync(join(fresh, "wrong.ts"), `${example}solve("R", { metric: "quater" });`);
  assert.throws(
    () => check("wrong.ts"),
    ({ stdout }) => stdout.includes("quater"),
  );
});

test("a bundler takes the package to a browser", async (t) => {
  writeFileSync(
    join(fresh, "index.html"),
    '<link rel="icon" href="data:,"><script type="module" src="example.js"></script>',
  );
  inFresh(tool("vite"), "build", "--base", "./");
  const [server, page, logged] = [await host(join(fresh, "dist")), await browser.newPage(), []];
  t.after(server.close);
  page.on("console", (line) => line.type() === "log" && logged.push(line.text()));
  await Promise.all([
    page.waitForEvent("console", (line) => line.text() === promised.at(-1)),
    page.goto(server.address),
  ]);
  assert.deepEqual(logged, promised);
});

test("the package solves, draws and refuses as the program does", () => {
  const { moves, stickers } = packed.scramble({ seed: 1 });
  assert.equal(packed.check(`${moves} ${packed.solve(stickers).moves}`).solved, true);
  assert.equal(packed.factor("R U", { group: "pocket" }).word, "R U");
  assert.equal(packed.cross("F R").length, 2);
  assert.equal(packed.solve("R U", { count: 3 }).others.length, 2);
  assert.match(packed.draw("R"), /^<svg/);
  assert.throws(() => packed.solve("R Q"), { kind: "syntax", column: 3 });
  assert.throws(() => packed.solve("R", { metod: "optimal" }), /metod/);
  assert.throws(() => packed.solve(5), TypeError);
  for (const wrong of ["pocket", { length: 5 }])
    assert.throws(() => packed.scramble(wrong), TypeError);
});

for (const name of readdirSync(join(root, "notebooks")).filter((each) => each.endsWith(".ipynb"))) {
  test(`${name} shows in WebAssembly what the program shows`, (t) => {
    const { cells } = JSON.parse(readFileSync(join(root, "notebooks", name), "utf8"));
    const fails = ({ outputs }) => outputs.some((output) => output.output_type === "error");
    const code = cells.filter((cell) => cell.cell_type === "code" && !fails(cell));
    const program = code.map((cell) => [cell.source].flat().join("")).join("\n");
    if (program.includes("load(")) return t.skip("the package reads no files");
    const options = { encoding: "utf8", stdio: "pipe", env: { CUBESIFT_CACHE: fresh } };
    const native = execFileSync(
      join(target, "debug/cubesift"),
      ["eval", "--seed", "1", "--threads", "1", program],
      options,
    );
    const lines = (text) =>
      text
        .split("\n")
        .map((line) => line.trimEnd())
        .filter(Boolean);
    assert.deepEqual(
      packed.run(program, { seed: 1 }).flatMap(({ text }) => lines(text)),
      lines(native),
    );
  });
}
