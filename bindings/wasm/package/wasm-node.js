// The module's bytes, where there are files.

import { readFileSync } from "node:fs";

export default readFileSync(new URL("cubesift_bg.wasm", import.meta.url));
