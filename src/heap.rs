//! The global allocator: TLSF, which takes constant time, over memory that is asked for as needed.

use crate::sys;
use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed, Ordering::SeqCst, compiler_fence};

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
    /// Whether it took over from a heap that was left half changed. It then frees nothing, since a
    /// block may be the other heap's.
    is_successor: bool,
}

/// Set while the heap is being changed.
static BUSY: AtomicBool = AtomicBool::new(false);

pub(crate) struct Allocator(UnsafeCell<Heap>);

// SAFETY: there is one thread, and `with` turns interrupt handlers away.
unsafe impl Sync for Allocator {}

#[global_allocator]
pub(crate) static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Heap::new(false)));

impl Allocator {
    #[inline]
    fn with<R>(&self, work: impl FnOnce(&mut Heap) -> R) -> R {
        assert!(!sys::in_handler(), "an interrupt handler used the heap");
        // SAFETY: only the main path gets here, and nothing that it calls here allocates. A borrow
        // that an exit cut short is never used again.
        let heap = unsafe { &mut *self.0.get() };
        if BUSY.load(Relaxed) {
            heap.start_again();
        }
        BUSY.store(true, Relaxed);
        compiler_fence(SeqCst);
        let result = work(heap);
        compiler_fence(SeqCst);
        BUSY.store(false, Relaxed);
        result
    }
}

#[cfg(side = "protected")]
pub fn bytes_in_use() -> usize {
    ALLOCATOR.with(|heap| heap.in_use)
}

impl Heap {
    const fn new(is_successor: bool) -> Self {
        Self {
            tlsf: Tlsf::new(),
            end: ptr::null_mut(),
            in_use: 0,
            size: 0,
            is_successor,
        }
    }

    /// For `at_exit` actions, after Ctrl+Break or a fault stopped the program in here.
    #[cold]
    fn start_again(&mut self) {
        *self = Self::new(true);
    }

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

    /// # Safety
    /// `block` must hold `size` bytes.
    #[cold]
    unsafe fn copy(&mut self, block: NonNull<u8>, size: usize, new: Layout) -> *mut u8 {
        let copy = self.allocate(new);
        if !copy.is_null() {
            // SAFETY: both blocks hold that much, and one is new.
            unsafe { copy.copy_from_nonoverlapping(block.as_ptr(), size.min(new.size())) };
        }
        copy
    }

    #[inline(never)]
    fn allocate(&mut self, layout: Layout) -> *mut u8 {
        self.find_room(layout, |tlsf| tlsf.allocate(layout))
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
        self.with(|heap| heap.allocate(layout))
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got `block` from this heap with this alignment.
        self.with(|heap| unsafe {
            if !heap.is_successor {
                heap.in_use -= layout.size();
                let block = NonNull::new_unchecked(block);
                heap.tlsf.deallocate(block, layout.align());
            }
        });
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller got `block` from this heap, and promises a valid new layout.
        self.with(|heap| unsafe {
            let block = NonNull::new_unchecked(block);
            let new = Layout::from_size_align_unchecked(new_size, layout.align());
            if heap.is_successor {
                return heap.copy(block, layout.size(), new);
            }
            let moved = heap.find_room(new, |tlsf| tlsf.reallocate(block, new));
            heap.in_use -= if moved.is_null() { 0 } else { layout.size() };
            moved
        })
    }
}
