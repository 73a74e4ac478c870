//! Solves a freestyle position, and has the checker verify the proof: `cargo run --example solve -- h8h9i9a1`.

use std::sync::atomic::AtomicBool;

use anyhow::Context;
use tengen::proof::Proof;
use tengen::solve::Solver;
use tengen::{Limits, Position, Rule, Size};

fn main() -> anyhow::Result<()> {
    let moves = std::env::args().nth(1).unwrap_or("h8h9i9a1".into());
    let position = Position::from_moves(Rule::Freestyle, Size::default(), &moves)?;

    // Another thread could set this to end the work early.
    let stop = AtomicBool::new(false);
    let mut solver = Solver::new((&position).into());
    let solution = solver
        .solve_with(&position, &Limits::nodes(50_000_000), &stop, |so_far| eprintln!("{} nodes", so_far.nodes))?;
    let claim = solution.claim().context("nothing was proved within the limit")?;

    let mut text = Vec::new();
    solution.write_proof(&mut text)?;
    let proof = Proof::read(&text[..])?;
    let checked = proof.verify()?;
    println!("{claim:?}, by a proof of {} nodes; the checker played {checked} moves", proof.node_count());
    Ok(())
}
