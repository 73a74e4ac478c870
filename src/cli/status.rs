//! How a long task is getting on, on standard error.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use super::output;

/// A log gets a line this often.
const LOG_SECONDS: u64 = 30;

/// One live line on a terminal, which is cleared at the end, or else a line now and then.
pub(super) struct Status {
    line: ProgressBar,
    is_live: bool,
    lines_logged: AtomicU64,
}

impl Status {
    pub(super) fn new() -> Self {
        let is_live = io::stderr().is_terminal();
        let line = if is_live { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        if let Ok(style) = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}") {
            line.set_style(style);
        }
        line.enable_steady_tick(Duration::from_millis(200));
        Self { line, is_live, lines_logged: AtomicU64::new(0) }
    }

    pub(super) fn show(&self, text: impl FnOnce() -> String) {
        let elapsed = self.line.elapsed();
        let lines_due = elapsed.as_secs() / LOG_SECONDS;
        if self.is_live {
            self.line.set_message(text());
        } else if self.lines_logged.fetch_max(lines_due, Relaxed) < lines_due {
            output::complain(&format!("{} {}", FormattedDuration(elapsed), text()));
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.line.finish_and_clear();
    }
}
