//! The allocator of a Lua state. It enforces the memory limit, and gives objects serial numbers.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr;

use mlua_sys as ffi;

use super::blocks::{BlockAllocator, abort_out_of_memory};
use super::segments::ALIGN;

/// A table, closure or coroutine is preceded by its serial number. So it alone is not aligned to
/// [`ALIGN`], which tells it from other blocks when it is freed.
const HEADER_BYTES: usize = size_of::<u64>();
/// The footprint may exceed the limit on Lua's byte count by this much, for padding and
/// fragmentation.
const MAX_OVERHEAD_BYTES: usize = 32 << 20;
/// A larger request by Rust code aborts, before a table can grow to where Lua raises "table
/// overflow".
const MAX_BLOCK_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Heap {
    pub used_bytes: Cell<usize>,
    limit: usize,
    /// Whether Lua code is running. Only then can an allocation fail.
    pub is_limit_enforced: Cell<bool>,
    /// The size of a request that failed and has not succeeded after a collection, or 0.
    pub failed_size: Cell<usize>,
    pub next_serial: Cell<u64>,
    pub blocks: BlockAllocator,
}

impl Heap {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Whether the current call has run out of memory.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.failed_size.get() != 0
    }

    pub fn mark_exhausted(&self) {
        self.failed_size.set(usize::MAX);
    }

    fn max_footprint(&self) -> usize {
        self.limit + MAX_OVERHEAD_BYTES
    }

    /// Garbage may raise `used_bytes` this far, so that a brain just under the limit does not
    /// cause a full collection at each allocation.
    fn collection_threshold(&self) -> usize {
        self.limit + self.limit / 8
    }

    fn exceeds(&self, limit: usize, extra_bytes: usize) -> bool {
        self.used_bytes.get() + extra_bytes > limit
            || self.blocks.segments.footprint() + extra_bytes > self.max_footprint()
    }

    /// Whether garbage must be collected before `extra_bytes` more are used.
    #[inline]
    pub fn needs_collection(&self, extra_bytes: usize) -> bool {
        self.exceeds(self.collection_threshold(), extra_bytes)
    }

    /// Whether `extra_bytes` more would exceed the limit, just after a collection.
    pub fn exceeds_limit(&self, extra_bytes: usize) -> bool {
        self.exceeds(self.limit, extra_bytes)
    }

    /// Whether a request may succeed. After a failure, Lua collects garbage and retries once.
    #[cold]
    fn check_allocation(&self, used_bytes: usize, size: usize) -> bool {
        if size > MAX_BLOCK_BYTES && !self.is_limit_enforced.get() {
            abort_out_of_memory();
        }
        let is_retry = self.failed_size.get() == size;
        let limit = if is_retry { self.limit } else { self.collection_threshold() };
        if used_bytes > limit && self.is_limit_enforced.get() {
            self.failed_size.set(size);
            return false;
        }
        if is_retry {
            self.failed_size.set(0);
        }
        true
    }
}

/// # Safety
/// `heap` is a live `Heap`, and the other arguments are as `lua_Alloc` specifies.
#[inline(never)]
pub unsafe extern "C" fn allocate(
    heap: *mut c_void,
    block: *mut c_void,
    old_size_or_type: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: by the contract above. Lua never resizes an object, so `resize` sees no header.
    unsafe {
        let heap = &*heap.cast::<Heap>();
        let old_size = if block.is_null() { 0 } else { old_size_or_type };
        let used_bytes = (heap.used_bytes.get() - old_size).saturating_add(size);
        if size == 0 {
            heap.used_bytes.set(used_bytes);
            let header_bytes = block.addr() % ALIGN;
            heap.blocks.free(block.wrapping_byte_sub(header_bytes), header_bytes + old_size);
            return ptr::null_mut();
        }
        let needs_check = used_bytes > heap.limit || heap.failed_size.get() != 0;
        if needs_check && size > old_size && !heap.check_allocation(used_bytes, size) {
            return ptr::null_mut();
        }
        let may_fail = || size > old_size && heap.is_limit_enforced.get();
        let max_footprint = || if may_fail() { heap.max_footprint() } else { usize::MAX };
        // The first block is the state itself, which needs full alignment.
        let has_header = block.is_null()
            && heap.used_bytes.get() != 0
            && matches!(
                old_size_or_type as c_int,
                ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD
            );
        let allocated = match block.is_null() {
            true => {
                heap.blocks.allocate(size + HEADER_BYTES * usize::from(has_header), max_footprint)
            }
            false => heap.blocks.resize(block, old_size, size, max_footprint),
        };
        if allocated.is_null() {
            if !may_fail() {
                abort_out_of_memory();
            }
            heap.failed_size.set(size);
            return allocated;
        }
        heap.used_bytes.set(used_bytes);
        if !has_header {
            return allocated;
        }
        allocated.cast::<u64>().write(heap.next_serial.replace(heap.next_serial.get() + 1));
        allocated.byte_add(HEADER_BYTES)
    }
}

/// # Safety
/// `object` is what `lua_topointer` gives for a live table, closure or coroutine.
pub unsafe fn read_serial(object: *const c_void) -> u64 {
    // SAFETY: Lua's pointer lies 0 to 8 bytes into the block that follows the header.
    unsafe { object.map_addr(|address| (address - 1) & !(ALIGN - 1)).cast::<u64>().read() }
}
