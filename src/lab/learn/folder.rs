//! The files of a run. Each step leaves a whole file, so the folder alone says where to carry on.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::atomic::write_whole;
use crate::eval::weights::Weights;
use crate::game::{Rule, Size};
use crate::lab::elo::Pairs;

const VERSION: u32 = 1;
const LOG: &str = "generations.json";
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
struct Log {
    version: u32,
    seed: u64,
    generations: Vec<Gated>,
}

/// How a generation's weights did against the best before them.
#[derive(Serialize, Deserialize)]
struct Gated {
    pairs: [u64; 5],
    kept: bool,
}

pub(super) struct Folder {
    path: PathBuf,
    log: Log,
    _lock: File,
}

impl Folder {
    /// Carries on a run, or starts one from these weights and this seed.
    pub(super) fn open(path: &Path, first: &Weights, seed: u64) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path)?;
            let is_ours = path.join(LOG).exists() || path.join(LOCK).exists() || fs::read_dir(path)?.next().is_none();
            ensure!(is_ours, "it holds other files");
            let lock = File::options().append(true).create(true).open(path.join(LOCK))?;
            ensure!(!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)), "another run is using it");
            let log = Log { version: VERSION, seed, generations: Vec::new() };
            let mut folder = Self { path: path.into(), log, _lock: lock };
            if path.join(LOG).exists() {
                let log: serde_json::Value = serde_json::from_slice(&fs::read(path.join(LOG))?).context(LOG)?;
                ensure!(log["version"] == VERSION, "{LOG} is not of version {VERSION}");
                folder.log = serde_json::from_value(log).context(LOG)?;
            } else {
                first.write(&folder.weights(0))?;
            }
            folder.save()?;
            Ok(folder)
        };
        open().with_context(|| format!("cannot learn in {}", path.display()))
    }

    pub(super) fn seed(&self) -> u64 {
        self.log.seed
    }

    /// The one under way, from 1.
    pub(super) fn generation(&self) -> usize {
        self.log.generations.len() + 1
    }

    pub(super) fn weights(&self, generation: usize) -> PathBuf {
        self.path.join(format!("{generation:04}.bin"))
    }

    pub(super) fn best(&self) -> Result<Weights> {
        Weights::read(
            &self.weights(self.log.generations.iter().rposition(|gated| gated.kept).map_or(0, |index| index + 1)),
        )
    }

    pub(super) fn shard(&self, rule: Rule, size: Size) -> PathBuf {
        self.path.join(format!("{:04}-{rule}-{size}.shard", self.generation()))
    }

    /// The shards of this many generations, up to the one under way.
    pub(super) fn latest_shards(&self, generations: usize) -> Result<Vec<PathBuf>> {
        let generation_of =
            |path: &Path| path.file_name()?.to_str()?.strip_suffix(".shard")?.split_once('-')?.0.parse::<usize>().ok();
        let mut paths = fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| {
            generation_of(path).is_some_and(|number| number.saturating_add(generations) > self.generation())
        });
        paths.sort();
        Ok(paths)
    }

    pub(super) fn close_generation(&mut self, Pairs(pairs): Pairs, kept: bool) -> Result<()> {
        self.log.generations.push(Gated { pairs, kept });
        self.save()
    }

    fn save(&self) -> Result<()> {
        write_whole(&self.path.join(LOG), |out| Ok(writeln!(out, "{}", serde_json::to_string(&self.log)?)?))?;
        self.best()?.write(&self.path.join("best.bin"))
    }
}
