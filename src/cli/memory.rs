//! Running out of memory, as a refusal in place of an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::status::Status;

/// Whether the refusal is written as JSON.
pub(super) static AS_JSON: AtomicBool = AtomicBool::new(false);

/// The system's allocator, except that when it fails the program ends with an error of kind `limit`.
pub struct Allocator;

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        refuse();
    }
    memory
}

#[cold]
fn refuse() -> ! {
    static TOLD: AtomicBool = AtomicBool::new(false);
    let _ = match (TOLD.swap(true, Relaxed), AS_JSON.load(Relaxed)) {
        // Give the thread that failed first the time to say so.
        (true, _) => {
            std::thread::sleep(std::time::Duration::from_millis(100));
            Ok(())
        }
        (_, true) => std::io::stdout().write_all(
            b"{\"error\":{\"kind\":\"limit\",\"message\":\"there is too little memory\"}}\n",
        ),
        (_, false) => std::io::stderr().write_all(b"error: there is too little memory\n"),
    };
    std::process::exit(Status::Limit as i32)
}

// SAFETY: each call is passed on unchanged to `System`, and none unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract, which is the same.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}
