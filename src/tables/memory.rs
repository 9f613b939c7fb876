//! Large arrays in memory, on huge pages where the system has them.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::Size;
use crate::{Error, Result};

/// Smaller requests are not worth asking the system about.
const WORTH_ASKING: u64 = 32 << 20;

/// An array whose allocation fails with an error instead of ending the process.
pub(crate) struct Table<T> {
    map: pages::Pages,
    start: usize,
    bytes: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    /// `len` zeroes, aligned to a page.
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        ensure_available(bytes as u64)?;
        let (map, start) = pages::zeroed(bytes).ok_or_else(|| too_little(bytes as u64))?;
        Ok(Self { map, start, bytes, element: PhantomData })
    }

    /// A copy of `elements`.
    pub fn from_slice(elements: &[T]) -> Result<Self> {
        let mut table = Self::zeroed(elements.len())?;
        table.copy_from_slice(elements);
        Ok(table)
    }
}

impl Table<u64> {
    /// The words, for several threads to change at once.
    pub fn shared(&mut self) -> &[AtomicU64] {
        // SAFETY: an `AtomicU64` is laid out as a `u64`, a table is aligned to a page, and the
        // borrow shuts out every other access.
        unsafe { std::slice::from_raw_parts(self.as_mut_ptr().cast(), self.len()) }
    }

    /// The words of a finished filter. Nothing may be put in through them.
    pub fn finished(&self) -> &[AtomicU64] {
        // SAFETY: the layout is as in `shared`. The memory is the table's own and writable, and
        // callers only read it.
        unsafe { std::slice::from_raw_parts(self.as_ptr().cast(), self.len()) }
    }
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[self.start..][..self.bytes])
    }
}

impl<T: Pod> DerefMut for Table<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[self.start..][..self.bytes])
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", Size(self.bytes as u64))
    }
}

fn too_little(bytes: u64) -> Error {
    Error::limit(format!("there is too little memory: {} more is needed", Size(bytes)))
}

/// Fails unless `bytes` more can be allocated and used. The system would rather promise the
/// memory and kill the process later.
pub(crate) fn ensure_available(bytes: u64) -> Result<()> {
    if bytes < WORTH_ASKING {
        return Ok(());
    }
    let is_addressable = usize::try_from(bytes).is_ok_and(pages::can_address);
    let fits = is_addressable && available().is_none_or(|available| bytes <= available);
    if fits { Ok(()) } else { Err(too_little(bytes)) }
}

/// The bytes that this process can still use, if the system tells.
pub(crate) fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // Without /proc the total is 0.
    (system.total_memory() > 0).then_some(())?;
    let own = sysinfo::get_current_pid().ok().and_then(|id| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        system.process(id)?.cgroup_limits()
    });
    // A job's cgroup has the tightest limit on the way up from it; the root is that of a container.
    // Their `free_memory` would count cached files as used, though the system gives those up.
    let cgroups = own.into_iter().chain(system.cgroup_limits());
    let room = cgroups.map(|cgroup| cgroup.total_memory.saturating_sub(cgroup.rss));
    Some(room.fold(system.available_memory(), u64::min))
}

#[cfg(not(target_family = "wasm"))]
mod pages {
    pub use memmap2::MmapMut as Pages;

    const HUGE_PAGE: usize = 2 << 20;

    /// At least `bytes` zeroes, from the given start of a page on.
    pub fn zeroed(bytes: usize) -> Option<(Pages, usize)> {
        if bytes < HUGE_PAGE {
            return Some((Pages::map_anon(bytes.max(1)).ok()?, 0));
        }
        let map = Pages::map_anon(bytes.saturating_add(2 * HUGE_PAGE)).ok()?;
        // Only a hint: without huge pages the table is slower, but the same.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = map.as_ptr().align_offset(HUGE_PAGE);
        Some((map, start))
    }

    pub fn can_address(bytes: usize) -> bool {
        Pages::map_anon(bytes).is_ok()
    }
}

/// WebAssembly maps no memory, so there tables lie on the heap.
#[cfg(any(target_family = "wasm", test))]
mod heap {
    pub type Pages = Vec<u8>;

    const PAGE: usize = 4096;

    /// At least `bytes` zeroes, from the given start of a page on.
    pub fn zeroed(bytes: usize) -> Option<(Pages, usize)> {
        let pages: Pages = bytemuck::try_zeroed_vec(bytes.checked_add(PAGE)?).ok()?;
        let start = pages.as_ptr().align_offset(PAGE);
        Some((pages, start))
    }

    pub fn can_address(bytes: usize) -> bool {
        Pages::new().try_reserve_exact(bytes).is_ok()
    }
}

#[cfg(target_family = "wasm")]
use heap as pages;

/// Starts to fetch `slice[index]` from memory, so that a later read need not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(slice: &[T], index: usize) {
    let address = slice.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_memory_are_zeroed_and_aligned_or_refused() {
        for bytes in [0, 100, 3 << 20] {
            let (mapped, heap) = (pages::zeroed(bytes).unwrap(), heap::zeroed(bytes).unwrap());
            for table in [&mapped.0[mapped.1..][..bytes], &heap.0[heap.1..][..bytes]] {
                assert!(table.as_ptr().addr() % 4096 == 0 && table.iter().all(|&byte| byte == 0));
            }
        }
        assert!(heap::zeroed(usize::MAX / 2).is_none() && !heap::can_address(usize::MAX));
        assert!(Table::<u64>::zeroed(usize::MAX).is_err());
    }
}
