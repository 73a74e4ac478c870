//! The real `pbrain-tengen`, driven through its pipes. In scripts, `/` separates lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tengen::Point;

/// Only a hang waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-tengen"));
    command.env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The running program, as a manager sees it.
pub struct Brain {
    child: Child,
    lines: Receiver<String>,
}

impl Brain {
    pub fn launch() -> Self {
        let mut child = program().arg("--force-utf8").spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, script: &str) {
        self.send_bytes(text_of(script).as_bytes());
    }

    pub fn line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
        line.ok()
    }

    pub fn ask(&mut self, script: &str) -> String {
        self.send(script);
        std::iter::from_fn(|| self.line()).find(|line| !is_message(line)).unwrap()
    }

    /// The most bytes that it has had in memory.
    #[cfg(target_os = "linux")]
    #[allow(dead_code, reason = "only the tests of the protocol use it")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        1024 * status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    }

    /// The rest of the output, up to a clean exit.
    pub fn rest(mut self) -> Vec<String> {
        let lines: Vec<_> = std::iter::from_fn(|| self.line()).collect();
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        assert_eq!(stderr, "");
        assert!(self.child.wait().unwrap().success());
        assert!(lines.iter().all(|line| !line.is_empty() && line.bytes().all(|byte| (b' '..=b'~').contains(&byte))));
        lines
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn text_of(script: &str) -> String {
    script.replace('/', "\r\n") + "\r\n"
}

pub fn is_message(line: &str) -> bool {
    line.starts_with("MESSAGE ")
}

pub fn output_of(bytes: &[u8]) -> Vec<String> {
    let mut brain = Brain::launch();
    brain.send_bytes(bytes);
    brain.child.stdin = None;
    brain.rest()
}

/// The answers to a piped script, without messages.
pub fn answers(script: &str) -> Vec<String> {
    output_of(text_of(script).as_bytes()).into_iter().filter(|line| !is_message(line)).collect()
}

pub fn point(pair: &str) -> Point {
    let (x, y) = pair.split_once(',').unwrap_or_else(|| panic!("not a move: {pair}"));
    Point::new(x.parse().unwrap(), y.parse().unwrap())
}
