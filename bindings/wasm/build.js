// Builds the static site and the npm package: node bindings/wasm/build.js
// It fetches Rust's WebAssembly target if that is missing.

import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = "-C target-feature=+simd128 -C link-arg=-zstack-size=16777216";
/** A static host sends no policy, so the page brings its own. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
  "connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "..", "..");
const metadata = JSON.parse(
  execSync("cargo metadata --format-version 1 --no-deps", { cwd: root, encoding: "utf8" }),
);
const [cargo, bound, site, pack] = ["wasm", "wasm/bound", "site", "npm"].map((name) =>
  join(metadata.target_directory, name),
);

/** @type {(program: string, ...words: string[]) => unknown} */
const run = (program, ...words) => execFileSync(program, words, { cwd: root, stdio: "inherit" });

/** @type {(path: string, change: (text: string) => string) => void} */
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));

function installTarget() {
  const library = execSync(`rustc --print target-libdir --target ${TARGET}`, { encoding: "utf8" });
  if (!existsSync(library.trim())) run("rustup", "target", "add", TARGET);
}

function compile() {
  const options = ["--locked", "--profile", "wasm", "--target", TARGET, "--target-dir", cargo];
  const flags = `target.${TARGET}.rustflags="${RUST_FLAGS}"`;
  run("cargo", "build", "--package", "cubesift-wasm", ...options, "--config", flags);
  const compiled = join(cargo, TARGET, "wasm", "cubesift_wasm.wasm");
  run(
    "cargo",
    "run",
    "--locked",
    "--package",
    "cubesift-bind",
    "--target-dir",
    cargo,
    compiled,
    bound,
  );
}

/** @type {(folder: string, ...sources: string[]) => void} Makes `folder` of these and the module. */
function gather(folder, ...sources) {
  rmSync(folder, { recursive: true, force: true });
  for (const source of sources) cpSync(source, folder, { recursive: true });
  for (const name of ["cubesift.js", "cubesift_bg.wasm"])
    cpSync(join(bound, name), join(folder, name));
}

function buildPackage() {
  gather(pack, join(here, "package"));
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(root, name), join(pack, name));
  const [{ version }] = metadata.packages;
  edit(join(pack, "package.json"), (text) =>
    JSON.stringify({ ...JSON.parse(text), version }, null, 2),
  );
  execSync("npm pack --silent --pack-destination ..", { cwd: pack });
  return join(metadata.target_directory, `cubesift-${version}.tgz`);
}

async function buildSite() {
  gather(site, join(root, "src/web/page"), join(here, "site"));
  rmSync(join(site, "types.js"));
  const module = await import(pathToFileURL(join(pack, "cubesift.js")).href);
  module.initSync({ module: readFileSync(join(pack, "cubesift_bg.wasm")) });
  writeFileSync(join(site, "markup.css"), module.stylesheet());
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  edit(join(site, "index.html"), (text) => text.replace("<title>", `${policy}\n  <title>`));

  const [names, hash] = [readdirSync(site).sort(), createHash("sha256")];
  for (const name of names) hash.update(readFileSync(join(site, name)));
  const files = names.map((name) => (name === "index.html" ? "./" : name));
  const build = JSON.stringify({ version: hash.digest("hex"), files });
  edit(join(site, "offline.js"), (text) => text.replace(/(?<=const BUILD = ).*/, `${build};`));
}

installTarget();
compile();
const packed = buildPackage();
await buildSite();
console.log(`The site is in ${site}\nThe npm package is ${packed}`);
