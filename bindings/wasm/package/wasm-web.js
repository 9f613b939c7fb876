// The module's address, in the form in which bundlers know to bring the file along.

export default new URL("./cubesift_bg.wasm", import.meta.url);
