//! A general-purpose allocator for one Lua state, which tracks its footprint.
//!
//! A shared allocator cannot report that: a brain that retains one small block in each page
//! holds many times the bytes that Lua counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;

use dlmalloc::Dlmalloc;

cfg_select! {
    target_family = "wasm" => {
        unsafe extern "C" {
            fn malloc(size: usize) -> *mut c_void;
            fn free(block: *mut c_void);
        }
    }
    _ => {
        use libmimalloc_sys::{mi_free as free, mi_malloc as malloc};
    }
}

/// Every block starts on a multiple of this.
pub const ALIGN: usize = 16;
/// A large state's segments have one size, so that the process's allocator can reuse any of them.
const SEGMENT_BYTES: usize = 2 << 20;
/// Most states stay under this footprint, and grow in steps of [`SMALL_SEGMENT_BYTES`].
const SMALL_FOOTPRINT_BYTES: usize = 4 << 20;
const SMALL_SEGMENT_BYTES: usize = 128 << 10;
/// A block of this size or more is a segment of its own, and is released as soon as it is freed.
const DEDICATED_BLOCK_BYTES: usize = 1 << 20;

/// Takes segments from the process's allocator, and counts them.
#[derive(Default)]
struct SegmentSource {
    footprint: Cell<usize>,
    max_footprint: Cell<usize>,
    segment_count: Cell<u32>,
    /// Makes each block a segment of its own, from the C library's allocator, so that a memory
    /// checker sees its bounds and its lifetime.
    uses_system_allocator: bool,
}

impl SegmentSource {
    /// `None` unless the segment comes from the system allocator.
    fn system_layout(&self, size: usize) -> Option<Layout> {
        Layout::from_size_align(size.max(1), ALIGN).ok().filter(|_| self.uses_system_allocator)
    }

    /// Whether a block of `size` bytes is a segment of its own.
    fn is_dedicated(&self, size: usize) -> bool {
        size >= DEDICATED_BLOCK_BYTES || self.uses_system_allocator
    }

    /// Returns null if the footprint would exceed `max_footprint`.
    fn allocate_segment(&self, size: usize) -> *mut u8 {
        let footprint = self.footprint.get().saturating_add(size);
        if footprint > self.max_footprint.get() {
            return ptr::null_mut();
        }
        // SAFETY: `malloc` accepts any size, and the layout's size is not zero.
        let segment = unsafe {
            match self.system_layout(size) {
                Some(layout) => System.alloc(layout).cast(),
                None => malloc(size),
            }
        };
        if !segment.is_null() {
            self.footprint.set(footprint);
        }
        segment.cast()
    }
}

// SAFETY: a segment is a live block of `malloc` until it is passed to `free`, whole.
unsafe impl dlmalloc::Allocator for SegmentSource {
    fn alloc(&self, min_size: usize) -> (*mut u8, usize, u32) {
        let is_small = self.footprint.get() < SMALL_FOOTPRINT_BYTES;
        let size = if is_small { min_size } else { min_size.max(SEGMENT_BYTES) };
        // dlmalloc merges adjacent segments whose flags are equal, and the lowest bit is its own.
        self.segment_count.update(|count| count.wrapping_add(1));
        (self.allocate_segment(size), size, self.segment_count.get() << 1)
    }

    fn free(&self, segment: *mut u8, size: usize) -> bool {
        self.footprint.update(|footprint| footprint - size);
        // SAFETY: it came from `allocate_segment`, and was never merged or split.
        unsafe {
            match self.system_layout(size) {
                Some(layout) => System.dealloc(segment, layout),
                None => free(segment.cast()),
            }
        }
        true
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        ptr::null_mut()
    }

    fn free_part(&self, _: *mut u8, _: usize, _: usize) -> bool {
        false
    }

    /// dlmalloc calls this before it releases a whole segment too.
    fn can_release_part(&self, _: u32) -> bool {
        true
    }

    fn allocates_zeros(&self) -> bool {
        false
    }

    fn page_size(&self) -> usize {
        4096
    }
}

pub struct SegmentAllocator(RefCell<Dlmalloc<SegmentSource>>);

impl Default for SegmentAllocator {
    fn default() -> Self {
        let uses_system_allocator =
            cfg!(feature = "internals") && std::env::var_os("WOZCRAFT_MEMCHECK").is_some();
        let source = SegmentSource { uses_system_allocator, ..SegmentSource::default() };
        let mut allocator = Dlmalloc::new_with_allocator(source);
        assert!(
            allocator.set_granularity(SMALL_SEGMENT_BYTES),
            "the granularity is a power of two"
        );
        Self(allocator.into())
    }
}

impl SegmentAllocator {
    /// The bytes taken from the process's allocator, in use or not.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.0.borrow().allocator().footprint.get()
    }

    /// Whether the test-only environment variable `WOZCRAFT_MEMCHECK` is set.
    pub fn uses_system_allocator(&self) -> bool {
        self.0.borrow().allocator().uses_system_allocator
    }

    pub fn release_empty_segments(&self) {
        // SAFETY: it touches only free blocks.
        unsafe { self.0.borrow_mut().trim(0) };
    }

    /// Returns null if the block would raise the footprint above `max_footprint`, or if the system
    /// has no memory left.
    pub fn allocate(&self, size: usize, max_footprint: usize) -> *mut c_void {
        let try_allocate = || {
            let mut allocator = self.0.borrow_mut();
            allocator.allocator().max_footprint.set(max_footprint);
            if allocator.allocator().is_dedicated(size) {
                allocator.allocator().allocate_segment(size)
            } else {
                // SAFETY: `ALIGN` is a power of two.
                unsafe { allocator.malloc(size, ALIGN) }
            }
        };
        let mut block = try_allocate();
        if block.is_null() {
            self.release_empty_segments();
            block = try_allocate();
        }
        block.cast()
    }

    /// # Safety
    /// `block` came from [`Self::allocate`] with this `size`, and is not used again.
    pub unsafe fn free(&self, block: *mut c_void, size: usize) {
        let mut allocator = self.0.borrow_mut();
        if allocator.allocator().is_dedicated(size) {
            dlmalloc::Allocator::free(allocator.allocator(), block.cast(), size);
        } else {
            // SAFETY: by the contract above.
            unsafe { allocator.c_free(block.cast()) }
        }
    }
}

impl Drop for SegmentAllocator {
    fn drop(&mut self) {
        let empty = Dlmalloc::new_with_allocator(SegmentSource::default());
        // SAFETY: the state that used its blocks has been closed.
        unsafe { self.0.replace(empty).destroy() };
    }
}
