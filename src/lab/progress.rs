//! Progress on stderr: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(15);

pub(super) struct ProgressLine {
    bar: ProgressBar,
    unit: &'static str,
    logged_at: Instant,
}

impl ProgressLine {
    /// A bar for `total` of `unit`, which is a plural such as `games`.
    pub(super) fn new(total: u64, unit: &'static str) -> Self {
        let template = "{bar:20} {pos}/{len} {prefix}, {eta} left  {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(total).with_style(style).with_prefix(unit);
        bar.tick();
        Self { bar, unit, logged_at: Instant::now() }
    }

    /// Counts `done` more, and shows how things stand.
    pub(super) fn advance(&mut self, done: u64, standing: String) {
        self.bar.inc(done);
        if self.bar.is_hidden() && self.logged_at.elapsed() >= LOG_INTERVAL {
            self.logged_at = Instant::now();
            eprintln!("{}/{} {}  {standing}", self.bar.position(), self.bar.length().unwrap_or(0), self.unit);
        }
        self.bar.set_message(standing);
    }

    /// Prints a line that stays.
    pub(super) fn note(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
