//! The memory of a Lua state. Most of it is small, short-lived blocks, and Lua passes a block's
//! size when it frees it, so the first few mebibytes of those come from free lists by size class.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use super::segments::{ALIGN, SegmentAllocator};

const MAX_SMALL_BYTES: usize = 512;
/// A freed small block serves only its own size class again, so this bounds the memory that is
/// wasted.
const REGION_BYTES: usize = 2 << 20;

pub struct BlockAllocator {
    region: *mut c_void,
    /// How much of the region has ever been allocated.
    bump_offset: Cell<usize>,
    /// For each size class, a list of free blocks that is linked through their first bytes.
    free_lists: [Cell<*mut c_void>; MAX_SMALL_BYTES / ALIGN + 1],
    /// The source of the region, and of every block that it does not serve.
    pub segments: SegmentAllocator,
}

impl Default for BlockAllocator {
    fn default() -> Self {
        let segments = SegmentAllocator::default();
        let region = segments.allocate(REGION_BYTES, usize::MAX);
        if region.is_null() {
            abort_out_of_memory();
        }
        let free_lists = std::array::repeat(Cell::new(ptr::null_mut()));
        // With the region used up from the start, `segments` serves every block.
        let bump_offset =
            Cell::new(if segments.uses_system_allocator() { REGION_BYTES } else { 0 });
        Self { region, bump_offset, free_lists, segments }
    }
}

impl BlockAllocator {
    /// Returns null where [`SegmentAllocator::allocate`] does.
    #[inline]
    pub fn allocate(&self, size: usize, max_footprint: impl FnOnce() -> usize) -> *mut c_void {
        let size_class = size.saturating_add(ALIGN - 1) / ALIGN;
        let offset = self.bump_offset.get();
        // SAFETY: a free block holds the address of the next, and the offset stays within the
        // region.
        unsafe {
            match self.free_lists.get(size_class) {
                Some(list) if !list.get().is_null() => list.replace(*list.get().cast()),
                Some(_) if offset + size_class * ALIGN <= REGION_BYTES => {
                    self.bump_offset.set(offset + size_class * ALIGN);
                    self.region.byte_add(offset)
                }
                _ => self.segments.allocate(size, max_footprint()),
            }
        }
    }

    /// # Safety
    /// `block` is null, or came from this allocator with this `size` and is not used again.
    #[inline]
    pub unsafe fn free(&self, block: *mut c_void, size: usize) {
        // SAFETY: by the contract above.
        unsafe {
            if block.addr().wrapping_sub(self.region.addr()) < REGION_BYTES {
                *block.cast() = self.free_lists[size.div_ceil(ALIGN)].replace(block);
            } else if !block.is_null() {
                self.segments.free(block, size);
            }
        }
    }

    /// Returns null, and leaves `block` unchanged, if the allocation fails.
    ///
    /// # Safety
    /// As for [`Self::free`], and `block` is not null.
    pub unsafe fn resize(
        &self,
        block: *mut c_void,
        old_size: usize,
        size: usize,
        max_footprint: impl FnOnce() -> usize,
    ) -> *mut c_void {
        let new_block = self.allocate(size, max_footprint);
        if !new_block.is_null() {
            // SAFETY: by the contract above.
            unsafe {
                ptr::copy_nonoverlapping(block, new_block, old_size.min(size));
                self.free(block, old_size);
            }
        }
        new_block
    }
}

impl Drop for BlockAllocator {
    fn drop(&mut self) {
        // SAFETY: the state that used the region has been closed.
        unsafe { self.segments.free(self.region, REGION_BYTES) }
    }
}

pub fn abort_out_of_memory() -> ! {
    std::alloc::handle_alloc_error(std::alloc::Layout::new::<u128>())
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn blocks_are_aligned_keep_their_bytes_and_are_released() {
        let (blocks, mut rng) = (BlockAllocator::default(), Xoshiro256PlusPlus::seed_from_u64(1));
        let mut live_blocks: Vec<(*mut c_void, usize, u8)> = Vec::new();
        // SAFETY: each block is used within its size, and freed once.
        unsafe {
            let is_filled_with = |block: *mut c_void, size, byte| {
                std::slice::from_raw_parts(block.cast::<u8>(), size)
                    .iter()
                    .all(|&actual| actual == byte)
            };
            for _ in 0..60_000 {
                let max_size = if rng.random_ratio(1, 2000) { 3 << 20 } else { 700 };
                let (size, byte) = (rng.random_range(1..max_size), rng.random());
                let block = if live_blocks.is_empty() || rng.random_bool(0.6) {
                    blocks.allocate(size, || usize::MAX)
                } else {
                    let (old_block, old_size, byte) =
                        live_blocks.swap_remove(rng.random_range(..live_blocks.len()));
                    assert!(is_filled_with(old_block, old_size, byte));
                    if rng.random_bool(0.5) {
                        blocks.free(old_block, old_size);
                        continue;
                    }
                    let block = blocks.resize(old_block, old_size, size, || usize::MAX);
                    assert!(is_filled_with(block, size.min(old_size), byte));
                    block
                };
                assert!(block.addr().is_multiple_of(ALIGN));
                block.write_bytes(byte, size);
                live_blocks.push((block, size, byte));
            }
            assert!(blocks.bump_offset.get() > REGION_BYTES - MAX_SMALL_BYTES);
            assert!(blocks.segments.footprint() > 4 * REGION_BYTES);
            for (block, size, byte) in live_blocks {
                assert!(is_filled_with(block, size, byte));
                blocks.free(block, size);
            }
        }
        blocks.segments.release_empty_segments();
        assert!(blocks.segments.footprint() <= 2 * REGION_BYTES);
        assert!(blocks.allocate(REGION_BYTES, || 2 * REGION_BYTES).is_null());
    }
}
