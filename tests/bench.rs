//! The bench's node count, which changes only when the engine's play does.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

/// A refactoring or a speed-up leaves this as it is. Any other change to it needs a match.
const NODES: &str = "2933700";

fn bench(instructions: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tengen")).arg("bench").env("TENGEN_SIMD", instructions).output().unwrap()
}

#[test]
fn every_instruction_set_visits_the_pinned_number_of_nodes() {
    for instructions in tengen::internal::instruction_sets() {
        let text = String::from_utf8(bench(instructions).stdout).unwrap();
        let words: Vec<&str> = text.split_whitespace().collect();
        assert!(
            matches!(words[..], ["instruction", "set", used, NODES, "nodes", _, "nps"] if used == instructions),
            "{text}"
        );
    }
}

#[test]
fn an_instruction_set_that_cannot_be_had_is_refused() {
    let output = bench("mmx");
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("TENGEN_SIMD is \"mmx\", but this processor can run only scalar")
    );
}
