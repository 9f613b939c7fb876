//! The library as a WebAssembly module. JSON goes in and JSON comes out, so that all that
//! JavaScript does with it is to pass it on.

mod package;
mod page;

use cubesift::lang::Options;
use cubesift::tables::Size;
use wasm_bindgen::prelude::*;

/// Less than the stack that `build.js` has the linker set aside, since a browser's own ends sooner.
const STACK: Size = Size(12 << 20);

/// No files, no cache and one thread. The module has no random numbers but those of the `seed`.
fn options(seed: u64) -> Options {
    let mut options = Options::default();
    (options.seed, options.stack) = (Some(seed), Some(STACK));
    options
}

/// The style sheet for the console's HTML.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    cubesift::render::stylesheet()
}

/// The vector instructions that the module was compiled for.
#[wasm_bindgen]
pub fn vector_path() -> String {
    cubesift::vector_path().to_owned()
}
