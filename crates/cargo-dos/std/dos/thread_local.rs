//! Keys for thread-local values. Each thread has a table of its values, by key.

use super::runtime;
use crate::alloc::System;
use crate::ptr;

pub type Key = usize;
type Destructor = Option<unsafe extern "C" fn(*mut u8)>;
/// Not in the program's allocator, which may itself use a thread-local.
type Table = Vec<*mut u8, System>;

/// By key, less one: zero stands for a key that is not yet made.
static mut DESTRUCTORS: Vec<Destructor, System> = Vec::new_in(System);

/// # Safety
/// Drop it before any other code runs. The runtime keeps interrupt handlers out of this module.
unsafe fn destructors<'a>() -> &'a mut Vec<Destructor, System> {
    runtime::thread_data();
    // SAFETY: passed on to the caller.
    unsafe { &mut *&raw mut DESTRUCTORS }
}

#[inline]
fn table() -> *mut *mut Table {
    runtime::thread_data().cast()
}

pub fn create(destructor: Destructor) -> Key {
    // SAFETY: no other code runs here.
    let destructors = unsafe { destructors() };
    destructors.push(destructor);
    destructors.len()
}

/// Only a key that lost a race is destroyed, and threads here do not race.
pub unsafe fn destroy(_: Key) {}

#[inline]
pub unsafe fn get(key: Key) -> *mut u8 {
    // SAFETY: the table is this thread's, or null.
    let value = unsafe { (*table()).as_ref() }.and_then(|table| table.get(key));
    value.map_or(ptr::null_mut(), |&value| value)
}

pub unsafe fn set(key: Key, value: *mut u8) {
    // SAFETY: the table is this thread's, or null.
    let table = unsafe {
        if (*table()).is_null() {
            *table() = Box::leak(Box::new_in(Vec::new_in(System), System));
        }
        &mut **table()
    };
    table.resize(table.len().max(key + 1), ptr::null_mut());
    table[key] = value;
}

/// Drops the thread's values, and those that dropping them makes, and then its table.
pub fn destroy_all() {
    let mut is_empty = false;
    while !is_empty {
        is_empty = true;
        // SAFETY: each borrow ends with its statement, and a value goes to its own key's destructor.
        unsafe {
            for key in 1..=destructors().len() {
                let (value, destructor) = (get(key), destructors()[key - 1]);
                if let Some(destructor) = destructor.filter(|_| !value.is_null()) {
                    set(key, ptr::null_mut());
                    destructor(value);
                    is_empty = false;
                }
            }
        }
    }
    // SAFETY: `set` made it from a box.
    unsafe {
        let table = table().replace(ptr::null_mut());
        if !table.is_null() {
            drop(Box::from_raw_in(table, System));
        }
    }
}
