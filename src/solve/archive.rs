//! The wins that are known before a search starts, and the file that new ones are added to.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::strategy::Strategy;
use super::write::{Scribe, write_header};
use crate::board::Board;
use crate::game::{Color, Position};
use crate::proof::{self, Claim, Nodes, Variant, WORK_SIGNATURE};

pub(crate) struct Archive {
    variant: Variant,
    /// By the key of the position. The winner is to move in each.
    pub(super) wins: HashMap<u64, Strategy>,
    /// The same, where the loser is to move.
    pub(super) losses: HashMap<u64, Strategy>,
    journal: Option<Journal>,
}

/// Only ever grows by whole claims, so a kill loses no more than the one being written.
struct Journal {
    path: PathBuf,
    file: BufWriter<File>,
    scribe: Scribe,
}

impl Archive {
    pub(crate) fn new(variant: Variant) -> Self {
        Self { variant, wins: HashMap::new(), losses: HashMap::new(), journal: None }
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    /// Takes in the work saved in this file, if there is any, and saves new work there from now on.
    pub(crate) fn keep_in(&mut self, path: &Path) -> Result<()> {
        self.open_journal(path).with_context(|| format!("cannot keep work in {}", path.display()))
    }

    /// Takes a proof's word for its position.
    pub(crate) fn merge(&mut self, path: &Path) -> Result<()> {
        let mut merge = || {
            let proof = proof::read(File::open(path)?)?;
            self.take_in(proof.variant, &proof.nodes, &[(proof.position, proof.claim)])
        };
        merge().map(drop).with_context(|| format!("cannot merge {}", path.display()))
    }

    pub(super) fn save(&mut self, position: &Position, winner: Color, strategy: &Strategy) -> Result<()> {
        let Some(Journal { path, file, scribe }) = &mut self.journal else { return Ok(()) };
        let saved = scribe.win(file, position, winner, strategy).and_then(|()| file.flush());
        saved.with_context(|| format!("cannot save work in {}", path.display()))
    }

    fn open_journal(&mut self, path: &Path) -> Result<()> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another solver is using it");
        }
        let mut scribe = Scribe::default();
        if file.metadata()?.len() == 0 {
            let mut header = Vec::new();
            write_header(&mut header, WORK_SIGNATURE, self.variant)?;
            file.write_all(&header)?;
        } else {
            let work = proof::read_work(BufReader::new(&file))?;
            scribe = Scribe::after(&self.take_in(work.variant, &work.nodes, &work.claims)?);
            file.set_len(work.length)?;
            file.seek(SeekFrom::End(0))?;
        }
        self.journal = Some(Journal { path: path.into(), file: BufWriter::new(file), scribe });
        Ok(())
    }

    /// Returns the strategy of each node.
    fn take_in(&mut self, variant: Variant, nodes: &Nodes, claims: &[(Position, Claim)]) -> Result<Vec<Strategy>> {
        let Variant { rule, size, in_a_row } = variant;
        ensure!(variant == self.variant, "it is for another game: {rule}, {size}, {in_a_row} in a row");
        let strategies = Strategy::of_nodes(nodes).context("it has a line that is longer than any game")?;
        for (position, claim) in claims {
            if let Claim::Win(winner, root) = *claim {
                let known = if winner == position.to_move() { &mut self.wins } else { &mut self.losses };
                known.insert(Board::key_of(position), strategies[root as usize].clone());
            }
        }
        Ok(strategies)
    }
}
