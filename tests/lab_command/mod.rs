//! Running `tengen-lab` as a user does.

use std::path::Path;
use std::process::{Command, Output};

pub fn lab(folder: &Path, line: &str, variables: &[(&str, &str)]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen-lab"));
    command.args(shlex::split(line).unwrap()).envs(variables.iter().copied()).current_dir(folder).output().unwrap()
}

/// The standard output of a command line that must work.
#[track_caller]
pub fn succeed(folder: &Path, line: &str) -> String {
    let output = lab(folder, line, &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_refused(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{cause}: {output:?}");
    assert!(message.contains(cause), "{cause}: {message}");
}
