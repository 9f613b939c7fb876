// Starts the system's browser, and serves a folder as a static host would.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");
export const isFirefox = process.env.BROWSER === "firefox";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

function find(name) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return paths.find(existsSync) ?? assert.fail(`no ${name} on PATH`);
}

// Playwright is held at 1.63, since later ones send a command that Firefox ESR lacks.
export const launch = () =>
  isFirefox
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? find("firefox-esr"),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      })
    : chromium.launch({
        executablePath: process.env.CHROMIUM ?? find("chromium"),
        args: ["--disable-gpu"],
      });

/** Serves `folder` under a path, with no headers of note and no type for WebAssembly. */
export async function host(folder) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname.replace(/^\/class\//, "").replace(/^$/, "index.html"));
    if (!pathname.startsWith("/class/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/class/`, close };
}
