//! Running `tengen` as a user does.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games");

/// A renju position on 6x5 whose one empty point, c1, would be an overline.
#[allow(dead_code, reason = "only some tests use it")]
pub const ONLY_FOULS: &str = "a1b1d1e1f1a2b2e2f2c3d3a4b4e4f4c5d5/c2d2a3b3e3f3c4d4a5b5e5f5/b";

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command.args(args).current_dir(GAMES).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn tengen(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let (mut child, input) = (start(args), input.into());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

pub fn records(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The position that `play` prints on leaving.
#[allow(dead_code, reason = "only the tests of play use it")]
pub fn end(run: &Run) -> &str {
    assert_eq!(run.status, 0, "{}", run.err);
    run.out.lines().last().unwrap().strip_prefix("Position: ").unwrap()
}
