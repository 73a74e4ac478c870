//! `tengen bench`: a fixed search, whose node count tells one version's play from another's.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;

use crate::bench::fixed_search;
use crate::engine::Engine;
use crate::eval::simd::InstructionSet;
use crate::game::Rule;

const EXAMPLES: &str = "\
Examples:
  tengen bench
  TENGEN_SIMD=scalar tengen bench";

/// Run a fixed search, and print its node count and speed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<()> {
    // Building the tables is no part of the speed.
    for rule in Rule::ALL {
        Engine::load(rule);
    }
    let start = Instant::now();
    let nodes = fixed_search();
    let speed = nodes as f64 / start.elapsed().as_secs_f64();
    let instructions = InstructionSet::chosen().name();
    Ok(writeln!(std::io::stdout(), "instruction set {instructions}\n{nodes} nodes {speed:.0} nps")?)
}
