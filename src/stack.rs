//! Threads with room for the searches, which recurse.

use std::thread;

/// Windows gives a main thread only 1 MB. Pages that are never touched cost nothing.
const BYTES: usize = 16 << 20;

pub(crate) fn big_thread() -> thread::Builder {
    thread::Builder::new().stack_size(BYTES)
}

/// Runs a program's work on a big stack, or on this one if no thread can be had. The error is its panic.
pub(crate) fn on_big_stack<T: Send + 'static>(work: fn() -> T) -> thread::Result<T> {
    big_thread().spawn(work).map_or_else(|_| Ok(work()), thread::JoinHandle::join)
}
