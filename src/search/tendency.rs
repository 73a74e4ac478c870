//! A number that follows recent evidence.

/// From `-LIMIT` to `LIMIT`.
#[derive(Clone, Copy, Default)]
pub(super) struct Tendency(i16);

impl Tendency {
    pub(super) const LIMIT: i32 = 1024;

    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    /// Moves it towards a limit, more slowly the nearer it is. `push` must lie within the limits.
    pub(super) fn nudge(&mut self, push: i32) {
        self.0 += (push - self.get() * push.abs() / Self::LIMIT) as i16;
    }
}
