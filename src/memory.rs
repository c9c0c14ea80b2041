//! Running out of memory is an error like any other, with exit code 2. Rust would abort.
#![allow(unsafe_code, reason = "only an allocator can see an allocation fail")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

static IS_COMMAND: AtomicBool = AtomicBool::new(false);

/// Until this is called, the allocator is just the system's: it also serves the Python module.
pub fn exit_when_exhausted() {
    IS_COMMAND.store(true, Relaxed);
}

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_COMMAND.load(Relaxed) {
        _ = io::stderr()
            .write_all(b"error: out of memory: the input is too large for this process's limit\n");
        std::process::exit(2);
    }
    memory
}

// SAFETY: each call goes to the system's allocator unchanged, and nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
