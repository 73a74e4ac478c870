//! How the transposition table and the threads share the memory that is allowed.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Key, MAX_HASH_KB_LOG2, Settings};
use crate::engine::Engine;

const MB: u64 = 1 << 20;
/// What the process needs besides the transposition table, once it has played under every rule.
const RESERVED_BYTES: u64 = 16 * MB;
/// What it needs in all, for one rule and the smallest table.
const LEAST_BYTES: u64 = 13 * MB;
/// What each thread after the first needs.
const THREAD_BYTES: u64 = 2 * MB;
const MIN_HASH_BYTES: u64 = MB;
const DEFAULT_HASH_BYTES: u64 = 64 * MB;
const MAX_HASH_BYTES: u64 = 256 * MB;
/// Fresh pages cost time, so a short search gets no larger a table than it can use. This is for each thread.
const HASH_BYTES_PER_MS: u64 = 64 << 10;
const HASH_BYTES_PER_NODE: u64 = 64;
/// A single move rarely takes more of the game's clock than one part in this many.
const CLOCK_PARTS: u32 = 8;

impl Settings {
    pub(super) fn check_memory(&self) -> Result<()> {
        let allowed = self.limit(Key::MaxMemory).unwrap_or(LEAST_BYTES);
        ensure!(allowed >= LEAST_BYTES, "INFO max_memory {allowed} is too little: tengen needs {LEAST_BYTES} bytes");
        Ok(())
    }

    pub fn limits_memory(&self) -> bool {
        self.limit(Key::MaxMemory).is_some()
    }

    /// The threads asked for, as far as memory allows.
    pub fn threads(&self) -> usize {
        let spare = self.limit(Key::MaxMemory).unwrap_or(u64::MAX).saturating_sub(RESERVED_BYTES + MIN_HASH_BYTES);
        self.limit(Key::ThreadNum).unwrap_or(1).min(1 + spare / THREAD_BYTES).min(Engine::MAX_THREADS as u64) as usize
    }

    /// The table size for the next search. A resize empties the table, so it does not shrink as the clock runs down.
    pub fn next_hash_bytes(&mut self) -> usize {
        let wanted = match self.limit(Key::HashSize) {
            Some(kilobytes) => kilobytes.min(1 << MAX_HASH_KB_LOG2) << 10,
            None if self.value(Key::MaxMemory).is_some() => MAX_HASH_BYTES,
            None => DEFAULT_HASH_BYTES,
        };
        let threads = self.threads() as u64;
        let reserved = RESERVED_BYTES + (threads - 1) * THREAD_BYTES;
        let spare = self.limit(Key::MaxMemory).unwrap_or(u64::MAX).saturating_sub(reserved);
        let allowed = wanted.min(spare).max(MIN_HASH_BYTES);
        let for_time = |time: Duration| (time.as_millis() as u64).saturating_mul(threads * HASH_BYTES_PER_MS);
        let (other_need, kept) = if self.must_repeat() {
            (self.limit(Key::MaxNode).map(|nodes| nodes.saturating_mul(HASH_BYTES_PER_NODE)), 0)
        } else {
            (self.time_left().map(|left| for_time(left / CLOCK_PARTS)), self.hash_bytes)
        };
        let needed = self.turn_time().map(for_time).into_iter().chain(other_need).fold(allowed, u64::min);
        self.hash_bytes = needed.next_power_of_two().max(MIN_HASH_BYTES).max(kept).min(allowed);
        self.hash_bytes as usize
    }
}

#[cfg(test)]
mod tests {
    use super::Key::{MaxMemory, MaxNode, TimeLeft, TimeoutTurn};
    use super::*;
    use crate::protocol::settings::tests::settings;

    #[test]
    fn the_table_fits_the_memory_limit_and_the_length_of_the_search() {
        let megabytes = |values: &[(Key, i64)]| settings(values).next_hash_bytes() >> 20;
        assert_eq!(megabytes(&[]), 64);
        assert_eq!(megabytes(&[(MaxMemory, 36 << 20)]), 20);
        assert_eq!(megabytes(&[(MaxMemory, 0)]), 256);
        assert_eq!(megabytes(&[(MaxMemory, i64::MAX), (TimeoutTurn, i64::MAX), (MaxNode, i64::MAX)]), 256);
        assert_eq!(megabytes(&[(TimeoutTurn, 100)]), 8);
        assert_eq!(megabytes(&[(TimeoutTurn, 100), (Key::ThreadNum, 4)]), 32);
        assert_eq!(megabytes(&[(TimeoutTurn, 30_000), (TimeLeft, 0)]), 1);
        assert_eq!(megabytes(&[(MaxNode, 20_000)]), 2);
    }

    #[test]
    fn hash_size_is_the_most_for_the_table_which_with_the_threads_stays_inside_the_memory_limit() {
        let shares = |values: &[(Key, i64)]| (settings(values).next_hash_bytes() >> 20, settings(values).threads());
        assert_eq!(shares(&[(Key::HashSize, 512 << 10), (TimeoutTurn, 30_000)]), (512, 1));
        assert_eq!(shares(&[(Key::HashSize, 1 << 20), (TimeoutTurn, 30)]), (2, 1));
        assert_eq!(shares(&[(Key::HashSize, 0), (Key::ThreadNum, -1)]), (64, 1));
        assert_eq!(shares(&[(Key::HashSize, 1), (Key::ThreadNum, i64::MAX)]), (1, Engine::MAX_THREADS));
        assert_eq!(shares(&[(Key::HashSize, i64::MAX), (Key::ThreadNum, 3), (MaxMemory, 36 << 20)]), (16, 3));
        assert_eq!(shares(&[(Key::ThreadNum, 8), (MaxMemory, 20 << 20)]), (2, 2));
    }

    #[test]
    fn only_the_memory_limit_shrinks_the_table_in_a_game() {
        let mut settings = settings(&[(TimeoutTurn, 1000), (TimeLeft, 60_000)]);
        settings.next_hash_bytes();
        for (key, value, megabytes) in [(TimeLeft, 50, 64), (TimeoutTurn, 0, 64), (MaxMemory, 36 << 20, 20)] {
            settings.set(key, Ok(value));
            assert_eq!(settings.next_hash_bytes() >> 20, megabytes);
        }
    }
}
