//! Running another program and hearing it, whatever protocol it speaks.

use std::io::BufReader;
use std::path::Path;
use std::process::ChildStdout;
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::lines::Lines;

const TIME_TO_EXIT: Duration = Duration::from_millis(500);
const LONGEST_LINE: usize = 1 << 16;

/// A program and its arguments. A plain path needs no quoting, whatever spaces or backslashes it holds.
pub(super) fn command_words(line: &str) -> Result<Vec<String>> {
    let words = if Path::new(line).is_file() { Some(vec![line.into()]) } else { shlex::split(line) };
    words.filter(|words| !words.is_empty()).with_context(|| format!("{line:?} is not a command"))
}

/// Passes on every line but commentary, until either end closes.
pub(super) fn forward_lines(output: ChildStdout, sender: &SyncSender<(String, Instant)>, overhear: impl Fn(&str)) {
    for line in Lines::new(BufReader::new(output), LONGEST_LINE).map_while(Result::ok) {
        let (line, arrived) = (String::from_utf8_lossy(&line.bytes).trim().to_owned(), Instant::now());
        overhear(&line);
        let is_commentary = line.is_empty() || ["MESSAGE", "DEBUG", "INFO"].iter().any(|word| line.starts_with(word));
        if !is_commentary && sender.send((line, arrived)).is_err() {
            break;
        }
    }
}

/// Gives a program that was told to end a moment to do so, however much it still prints.
pub(super) fn wait_for_exit(lines: &Receiver<(String, Instant)>) {
    let began = Instant::now();
    while TIME_TO_EXIT.checked_sub(began.elapsed()).is_some_and(|left| lines.recv_timeout(left).is_ok()) {}
}
