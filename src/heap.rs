//! The global allocator: TLSF, which takes constant time, over memory that is asked for as needed.

use crate::sys;
use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{self, NonNull};

#[cfg(side = "protected")]
type Tlsf = rlsf::Tlsf<'static, u32, u32, 28, 32>; // With fewer levels, pools are not joined.
#[cfg(side = "real")]
type Tlsf = rlsf::Tlsf<'static, u16, u8, 12, 8>;

/// The least that the heap grows by.
const STEP: usize = 64 * 1024;

struct Heap {
    tlsf: Tlsf,
    /// Where the newest pool ends. Memory that starts there joins it.
    end: *mut u8,
    /// The bytes that the program has asked for and not freed.
    in_use: usize,
    /// The size of all the pools.
    size: usize,
}

struct Allocator(UnsafeCell<Heap>);

// SAFETY: there is one thread, and `with` turns interrupt handlers away.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Heap {
    tlsf: Tlsf::new(),
    end: ptr::null_mut(),
    in_use: 0,
    size: 0,
}));

impl Allocator {
    #[inline]
    fn with<R>(&self, work: impl FnOnce(&mut Heap) -> R) -> R {
        assert!(!sys::in_handler(), "an interrupt handler used the heap");
        // SAFETY: only the main path gets here, and nothing that it calls here allocates.
        work(unsafe { &mut *self.0.get() })
    }
}

#[cfg(side = "protected")]
pub fn bytes_in_use() -> usize {
    ALLOCATOR.with(|heap| heap.in_use)
}

impl Heap {
    /// Tries `attempt` until it finds room or the heap cannot grow.
    #[inline]
    fn find_room(
        &mut self,
        layout: Layout,
        attempt: impl Fn(&mut Tlsf) -> Option<NonNull<u8>>,
    ) -> *mut u8 {
        let mut may_grow = true;
        loop {
            match attempt(&mut self.tlsf) {
                Some(block) => {
                    self.in_use += layout.size();
                    return block.as_ptr();
                }
                None if may_grow => may_grow = self.grow(layout),
                None => return ptr::null_mut(),
            }
        }
    }

    /// Returns whether growing again could help.
    #[cold]
    fn grow(&mut self, layout: Layout) -> bool {
        // TLSF rounds a request up to its size class, and adds a header.
        let size = layout.size() + layout.size() / 32 + layout.align() + 64;
        if self.add_pool(size.next_multiple_of(STEP)).is_some() {
            return true;
        }
        // What is left may still do, if it joins free memory at the end of the heap.
        layout.size().saturating_sub(self.size) <= sys::most_memory_left()
            && (self.add_pool(STEP) == Some(true) || self.add_pool(4096) == Some(true))
    }

    /// Returns whether the new memory joined the last pool, if there was any.
    fn add_pool(&mut self, size: usize) -> Option<bool> {
        let pool = sys::more_memory(size)?;
        let start = pool.as_ptr().cast::<u8>();
        let joins = start == self.end;
        // SAFETY: the memory is the heap's for good, and is appended only where a pool ends.
        let used = unsafe {
            if joins {
                self.tlsf.append_free_block_ptr(pool)
            } else {
                self.tlsf.insert_free_block_ptr(pool)?.get()
            }
        };
        self.end = start.wrapping_add(used);
        self.size += used;
        Some(joins)
    }
}

// SAFETY: TLSF hands out blocks of the size and alignment asked for, each once.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.with(|heap| heap.find_room(layout, |tlsf| tlsf.allocate(layout)))
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got `block` from this heap with this alignment.
        self.with(|heap| unsafe {
            heap.in_use -= layout.size();
            heap.tlsf
                .deallocate(NonNull::new_unchecked(block), layout.align());
        });
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller got `block` from this heap, and promises a valid new layout.
        self.with(|heap| unsafe {
            let block = NonNull::new_unchecked(block);
            let new = Layout::from_size_align_unchecked(new_size, layout.align());
            let moved = heap.find_room(new, |tlsf| tlsf.reallocate(block, new));
            heap.in_use -= if moved.is_null() { 0 } else { layout.size() };
            moved
        })
    }
}
