//! The bench's node count, which changes only when the engine's play does.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

/// A refactoring or a speed-up leaves this as it is. Any other change to it needs a match.
const NODES: &str = "887740";

fn tengen(arguments: &[&str], instructions: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tengen")).args(arguments).env("TENGEN_SIMD", instructions).output().unwrap()
}

#[test]
fn the_bench_visits_the_pinned_number_of_nodes() {
    let fastest = *tengen::internal::instruction_sets().last().unwrap();
    let text = String::from_utf8(tengen(&["bench"], fastest).stdout).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    assert!(matches!(words[..], ["instruction", "set", used, NODES, "nodes", _, "nps"] if used == fastest), "{text}");
}

#[test]
fn every_instruction_set_searches_the_same_tree() {
    let search = |instructions| {
        let output = tengen(&["analyze", "h8i9j8g8g7", "--rule", "renju", "--depth", "14", "--json"], instructions);
        let record: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        (record["nodes"].as_u64().unwrap(), record["pv"].clone())
    };
    let scalar = search("scalar");
    assert!(scalar.0 > 5000, "{scalar:?}");
    for instructions in tengen::internal::instruction_sets() {
        assert_eq!(search(instructions), scalar, "{instructions}");
    }
}

#[test]
fn an_instruction_set_that_cannot_be_had_is_refused() {
    let output = tengen(&["bench"], "mmx");
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("TENGEN_SIMD is \"mmx\", but this processor can run only scalar")
    );
}
