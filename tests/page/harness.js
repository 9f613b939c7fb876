// Starts a back end and a browser, and gives each test a page that must log no error.
// BACKEND=site tests the static site in place of the program; BROWSER=firefox, Firefox in place of Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { host, launch, target } from "./browser.js";

const program = join(target, "debug", "cubesift");
const env = { ...process.env, CUBESIFT_CACHE: mkdtempSync(join(tmpdir(), "cubesift-page-")) };

/** Tests wait for conditions and never for a time, so this is reached only by a failure. */
const PATIENCE_MS = 90_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let backend, browser;

async function serve() {
  const options = ["serve", "--port", "0", "--no-open", "--threads", "1", "--seed", "1"];
  const server = spawn(program, options, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, close: () => server.kill() && once(server, "exit") };
}

before(async () => {
  backend = await (process.env.BACKEND === "site" ? host(join(target, "site")) : serve());
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await backend.close();
  rmSync(env.CUBESIFT_CACHE, { recursive: true });
});

/** The command line's answer under --json. */
export const cubesift = (...words) =>
  JSON.parse(execFileSync(program, [...words, "--json"], { env, stdio: "pipe" }));

export function pageTest(name, { skip, ...options }, body) {
  test(name, { skip }, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    // A test clicks faster than a person, and the page would take some pairs for double clicks.
    await context.addInitScript(() => {
      let time = 0;
      const get = () => (time += 1000);
      Object.defineProperty(MouseEvent.prototype, "timeStamp", { get, configurable: true });
    });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    const isOwn = (url) => new URL(url).origin === new URL(backend.address).origin;
    page.on("request", (sent) => isOwn(sent.url()) || faults.push(sent.url()));
    try {
      await page.goto(backend.address);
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

export const SCRAMBLE = "F R2 D' B U2 L F' D R B2 U' L2 D2 F U R'";
/** Its shortest solution takes hours to prove. */
export const SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
export const TWISTED = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

/** The faces of a sticker string in the order in which the page asks for them: F R B L U D. */
export function inPaintingOrder(colours) {
  const area = colours.length / 6;
  return [2, 1, 5, 4, 0, 3].map((face) => [...colours.slice(face * area, (face + 1) * area)]);
}

export const listedMoves = (page) => page.locator("#moves button").allTextContents();

export async function assertInSight(page, ...selectors) {
  for (const selector of selectors) {
    const { y, height } = await page.locator(selector).first().boundingBox();
    assert.ok(y >= -1 && y + height <= page.viewportSize().height + 1, `${selector} is in sight`);
  }
}

export async function openLink(page, fields) {
  await page.goto(`${page.url().split("#")[0]}#${fields}`);
  await page.waitForFunction(
    (cube) =>
      document.querySelectorAll("#net .sticker").length === cube.length &&
      location.hash.includes(cube),
    new URLSearchParams(fields).get("cube"),
  );
  await settled(page);
}

/** Answers the page's questions as someone would who holds the cube `real`, and counts them. */
export async function answerTruthfully(page, real) {
  const area = real.length / 6;
  const net = [0, 4, 2, 1, 5, 3].map((face) => real.slice(face * area, (face + 1) * area)).join("");
  for (let questions = 0; ; questions += 1) {
    await settled(page);
    if (!(await page.locator("#net .asked").count())) return questions;
    const facelet = await page.locator("#net .asked").getAttribute("data-facelet");
    // By key, since quick clicks on one spot are a double click.
    await page.locator(`#answers [data-colour=${net[facelet]}]`).press("Enter");
  }
}
