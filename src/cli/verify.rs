//! `tengen verify`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;
use serde::Serialize;

use super::claim::ClaimRecord;
use super::output::{Origin, Output};
use super::status::Status;
use crate::budget::NEVER;
use crate::limits::Limits;
use crate::proof::{Proof, Variant};
use crate::text::printable;
use crate::{record, text};

const EXAMPLES: &str = "\
Examples:
  tengen verify kagetsu.proof
  tengen verify proofs/*.proof --json";

/// Check a proof against every defence, by the plain rules alone
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A proof from tengen solve, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each proof
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct VerifiedRecord<'a> {
    file: &'a str,
    #[serde(flatten)]
    claim: ClaimRecord,
    winner: Option<String>,
    proof_nodes: usize,
    moves_checked: u64,
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    for path in &args.files {
        let file = path.to_string_lossy();
        match verified(path) {
            Ok((proof, moves_checked)) => {
                let (Variant { rule, size, in_a_row }, mover) = (proof.variant, proof.position.to_move());
                let winner = proof.claim().winner();
                let (position, proof_nodes) = (record::position_string(&proof.position), proof.node_count());
                if args.json {
                    let claim = ClaimRecord::new(position, proof.variant, mover, Some(proof.claim()), proof.offers());
                    let winner = winner.map(|winner| winner.to_string());
                    output.json(&VerifiedRecord { file: &file, claim, winner, proof_nodes, moves_checked })?;
                } else {
                    let claim = winner.map_or("a draw".to_owned(), |winner| format!("{winner} wins"));
                    let claim =
                        if proof.offers() > 1 { format!("{claim} with {} offers", proof.offers()) } else { claim };
                    let game = format!("{rule}, {size}, {in_a_row} in a row");
                    let file = printable(&file);
                    output.print(&format!("{file}: valid: {claim} from {position} ({game}), {proof_nodes} nodes\n"))?;
                }
            }
            Err(error) => {
                let origin = Origin { file: Some(file.into_owned()), ..Origin::default() };
                output.refuse(&origin, &error, args.json)?;
            }
        }
    }
    Ok(())
}

fn verified(path: &Path) -> Result<(Proof, u64)> {
    let status = Status::new();
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let proof = Proof::read(text::transcoded(reader, None))?;
    let report = |moves| status.show(|| format!("{} moves checked", HumanCount(moves)));
    let moves = proof.verify_with(&Limits::default(), &NEVER, report)?;
    Ok((proof, moves))
}
