//! Large arrays in memory, on huge pages where the system has them.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::Size;
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;
/// Smaller requests are not worth asking the system about.
const WORTH_ASKING: u64 = 32 << 20;

/// An array whose allocation fails with an error instead of ending the process.
pub(crate) struct Table<T> {
    map: MmapMut,
    start: usize,
    bytes: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    /// `len` zeroes, aligned to a page.
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        ensure_available(bytes as u64)?;
        let huge = bytes >= HUGE_PAGE;
        let padded = if huge { bytes.saturating_add(2 * HUGE_PAGE) } else { bytes.max(1) };
        let map = MmapMut::map_anon(padded).map_err(|_| too_little(bytes as u64))?;
        let start = if huge { map.as_ptr().align_offset(HUGE_PAGE) } else { 0 };
        #[cfg(target_os = "linux")]
        if huge {
            // Only a hint: without huge pages the table is slower, but the same.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self { map, start, bytes, element: PhantomData })
    }

    /// A copy of `elements`.
    pub fn from_slice(elements: &[T]) -> Result<Self> {
        let mut table = Self::zeroed(elements.len())?;
        table.copy_from_slice(elements);
        Ok(table)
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
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Without /proc the total is 0, and asking for a container's limits would then panic.
    let known = system.total_memory() > 0;
    let container = known.then(|| system.cgroup_limits()).flatten();
    let in_container = container.map_or(u64::MAX, |c| c.total_memory.saturating_sub(c.rss));
    let available = in_container.min(system.available_memory());
    let addressable = usize::try_from(bytes).is_ok_and(|bytes| MmapMut::map_anon(bytes).is_ok());
    if !addressable || (known && bytes > available) { Err(too_little(bytes)) } else { Ok(()) }
}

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
