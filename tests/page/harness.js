// Starts the built program and Chromium, and gives each test a page that must log no error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug", "cubesift");
const env = { ...process.env, CUBESIFT_CACHE: mkdtempSync(join(tmpdir(), "cubesift-page-")) };

/** Tests wait for conditions and never for a time, so this is reached only by a failure. */
const PATIENCE_MS = 90_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let server, address, browser;

function findChromium() {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("no chromium on PATH");
}

before(async () => {
  const options = ["serve", "--port", "0", "--no-open", "--threads", "1", "--seed", "1"];
  server = spawn(program, options, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  [address] = await once(createInterface(server.stdout), "line");
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(env.CUBESIFT_CACHE, { recursive: true });
});

/** The command line's answer under --json. */
export const cubesift = (...words) =>
  JSON.parse(execFileSync(program, [...words, "--json"], { env, stdio: "pipe" }));

export function pageTest(name, options, body) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
    try {
      await page.goto(address);
      await settled(page);
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Waits until the page has done all that it was asked, apart from searches. */
export const settled = (page) => page.locator("body[data-busy=false]").waitFor();

export async function press(page, name, role = "button") {
  await page
    .getByRole(role, { name, exact: typeof name === "string" })
    .first()
    .click();
  await settled(page);
}

export async function paste(page, text, action = "Apply") {
  await page.getByLabel("Paste moves or stickers", { exact: true }).last().fill(text);
  await press(page, action);
}

export const sees = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

/** The colours drawn in the net or on the solid cube, as a sticker string. */
export async function shown(page, id = "net") {
  await settled(page);
  const drawn = await page
    .locator(`#${id} .sticker`)
    .evaluateAll((all) => all.map(({ dataset }) => [dataset.facelet, dataset.colour || "_"]));
  const net = drawn.sort(([a], [b]) => a - b).map(([, colour]) => colour);
  const area = net.length / 6;
  return [0, 3, 2, 5, 1, 4].flatMap((face) => net.slice(face * area, (face + 1) * area)).join("");
}

/** The sticker string after `moves`, by the command line, in the colours of U R F D L B. */
export function coloursAfter(moves, { group = "rubik", scheme = "WRGYOB" } = {}) {
  const { stickers } = cubesift("apply", "-g", group, moves);
  return stickers.replace(/./g, (face) => scheme["URFDLB".indexOf(face)]);
}

export function assertSolved(colours) {
  const face = `(\\w)\\1{${colours.length / 6 - 1}}`;
  assert.match(colours, new RegExp(`^(?:${face}){6}$`));
}
