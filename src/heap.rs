//! The global allocator: TLSF, which takes constant time, over memory that is asked for as needed.
//!
//! A few freed blocks of each small size are kept, since using one again is far quicker than TLSF.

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
/// TLSF's blocks are multiples of 16 bytes, of which its header takes 8.
const GRAIN: usize = 16;
const HEADER: usize = 8;
/// How many of the smallest sizes of block have [`Spares`].
const SMALL_SIZES: usize = if cfg!(side = "real") { 0 } else { 8 };

/// Freed blocks of one size, which TLSF takes to be still in use.
struct Spares {
    count: usize,
    blocks: [Option<NonNull<u8>>; 15],
}

impl Spares {
    #[inline(always)]
    fn take(&mut self) -> Option<NonNull<u8>> {
        let last = self.count.wrapping_sub(1);
        if last >= self.blocks.len() {
            return None;
        }
        self.count = last;
        self.blocks[last]
    }

    /// Returns whether there was room.
    #[inline(always)]
    fn keep(&mut self, block: NonNull<u8>) -> bool {
        let has_room = self.count < self.blocks.len();
        if has_room {
            self.blocks[self.count] = Some(block);
            self.count += 1;
        }
        has_room
    }
}

/// Which [`Spares`] would do for `layout`.
#[inline(always)]
fn small_size(layout: Layout) -> Option<usize> {
    let index = (layout.size() + HEADER - 1) / GRAIN;
    (layout.align() <= HEADER && (0..SMALL_SIZES).contains(&index)).then_some(index)
}

struct Heap {
    tlsf: Tlsf,
    spares: [Spares; SMALL_SIZES],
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
    #[inline(always)]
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
            spares: [const {
                Spares {
                    count: 0,
                    blocks: [None; _],
                }
            }; _],
            end: ptr::null_mut(),
            in_use: 0,
            size: 0,
            is_successor,
        }
    }

    /// For `at_exit` actions, after Ctrl+Break or a fault stopped the program in here.
    #[cold]
    #[inline(never)]
    fn start_again(&mut self) {
        let in_use = self.in_use;
        *self = Self::new(true);
        self.in_use = in_use;
    }

    /// Tries `attempt` until it finds room or the heap cannot grow.
    #[inline(always)]
    fn find_room(
        &mut self,
        layout: Layout,
        attempt: impl Fn(&mut Tlsf) -> Option<NonNull<u8>>,
    ) -> Option<NonNull<u8>> {
        let mut may_grow = true;
        loop {
            match attempt(&mut self.tlsf) {
                None if may_grow => may_grow = self.free_spares() || self.grow(layout),
                found => return found,
            }
        }
    }

    #[inline(always)]
    fn allocate(&mut self, mut layout: Layout) -> Option<NonNull<u8>> {
        if let Some(index) = small_size(layout) {
            if let Some(block) = self.spares[index].take() {
                return Some(block);
            }
            // The largest of its size, so that it will do for any other later.
            layout = Layout::from_size_align(index * GRAIN + HEADER, HEADER).ok()?;
        }
        self.find_room(layout, |tlsf| tlsf.allocate(layout))
    }

    /// # Safety
    /// `block` must be one that `allocate` gave for `layout`.
    #[inline(always)]
    unsafe fn free(&mut self, block: NonNull<u8>, layout: Layout) {
        let align = match small_size(layout) {
            Some(index) if self.spares[index].keep(block) => return,
            Some(_) => HEADER,
            None => layout.align(),
        };
        if !self.is_successor {
            // SAFETY: TLSF gave it, with that alignment.
            unsafe { self.tlsf.deallocate(block, align) };
        }
    }

    /// Lets them join their neighbours. Returns whether there were any.
    #[cold]
    #[inline(never)]
    fn free_spares(&mut self) -> bool {
        let mut had_any = false;
        // A successor's may be the other heap's.
        for spares in self.spares.iter_mut().filter(|_| !self.is_successor) {
            while let Some(block) = spares.take() {
                // SAFETY: TLSF gave it, with that alignment.
                unsafe { self.tlsf.deallocate(block, HEADER) };
                had_any = true;
            }
        }
        had_any
    }

    /// Returns whether growing again could help.
    #[cold]
    #[inline(never)]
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
        let block =
            self.with(|heap| (heap.allocate(layout)).inspect(|_| heap.in_use += layout.size()));
        block.map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.with(|heap| {
            heap.in_use -= layout.size();
            // SAFETY: the caller got `block` from this heap with this layout.
            unsafe { heap.free(NonNull::new_unchecked(block), layout) };
        });
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller got `block` from this heap, and promises a valid new layout.
        unsafe {
            let new = Layout::from_size_align_unchecked(new_size, layout.align());
            let is_small = small_size(layout).is_some() || small_size(new).is_some();
            if is_small || self.with(|heap| heap.is_successor) {
                let copy = self.alloc(new);
                if !copy.is_null() {
                    copy.copy_from_nonoverlapping(block, layout.size().min(new_size));
                    self.dealloc(block, layout);
                }
                return copy;
            }
            let block = NonNull::new_unchecked(block);
            let moved = self.with(|heap| {
                let moved = heap.find_room(new, |tlsf| tlsf.reallocate(block, new));
                moved.inspect(|_| heap.in_use = heap.in_use - layout.size() + new_size)
            });
            moved.map_or(ptr::null_mut(), NonNull::as_ptr)
        }
    }
}
