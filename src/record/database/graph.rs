//! Which records of a database lead to which. The file does not say, so each is tried without one of its last stones.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::key::Key;
use super::record::Record;
use super::store::Database;
use crate::game::{Position, SymmetricKey};

/// A position, and the records of its rule and board that have more stones. The position is node 0.
pub(crate) struct Graph {
    keys: Vec<Key>,
    by_hash: HashMap<u64, usize>,
    children: Vec<Vec<usize>>,
    parent_counts: Vec<usize>,
}

impl Graph {
    pub(crate) fn new(database: &Database, root: &Position) -> Result<Self> {
        let root = Key::of(root)?.0;
        // Those with as many stones as the root may be other parents of its children.
        let is_near = |key: &&Key| key.0[..3] == root.0[..3] && key.0.len() >= root.0.len() && **key != root;
        let keys: Vec<_> = [&root].into_iter().chain(database.records.keys().filter(is_near)).cloned().collect();
        let (mut by_hash, mut children, mut parent_counts) =
            (HashMap::new(), vec![Vec::new(); keys.len()], vec![0; keys.len()]);
        for (node, (hash, last_moves)) in keys.iter().enumerate().filter_map(|(node, key)| Some((node, key.hashed()?)))
        {
            by_hash.insert(hash.canonical(), node);
            let parents: BTreeSet<usize> =
                last_moves.filter_map(|at| by_hash.get(&hash.before(at).canonical()).copied()).collect();
            parents.iter().for_each(|&parent| children[parent].push(node));
            parent_counts[node] = parents.len();
        }
        Ok(Self { keys, by_hash, children, parent_counts })
    }

    /// The nodes that a position leads to, its own among them.
    fn reach(&self, position: &Position) -> Vec<usize> {
        let mut nodes: Vec<_> =
            self.by_hash.get(&SymmetricKey::of(position).canonical()).copied().into_iter().collect();
        let (mut is_seen, mut done) = (vec![false; self.keys.len()], 0);
        while let Some(&node) = nodes.get(done) {
            nodes.extend(self.children[node].iter().filter(|&&child| !std::mem::replace(&mut is_seen[child], true)));
            done += 1;
        }
        nodes
    }

    pub(crate) fn count_from(&self, position: &Position) -> usize {
        self.reach(position).len()
    }

    pub(crate) fn keys_from(&self, position: &Position) -> BTreeSet<&Key> {
        self.reach(position).into_iter().map(|node| &self.keys[node]).collect()
    }
}

impl Database {
    /// Cuts a position from those of its children that `is_cut` picks, and removes every record that nothing else then
    /// leads to. If `is_recursive`, the same is done below the children that are spared.
    pub(crate) fn prune(
        &mut self,
        root: &Position,
        is_recursive: bool,
        is_cut: impl Fn(&Record) -> bool,
    ) -> Result<()> {
        let mut graph = Graph::new(self, root)?;
        let (mut spared, mut cut) = (vec![0], Vec::new());
        let mut is_seen = vec![false; graph.keys.len()];
        while let Some(node) = spared.pop() {
            cut.extend(graph.children[node].extract_if(.., |child| is_cut(&self.records[&graph.keys[*child]])));
            let below = graph.children[node].iter().filter(|_| is_recursive);
            spared.extend(below.filter(|&&child| !std::mem::replace(&mut is_seen[child], true)));
        }
        while let Some(node) = cut.pop() {
            graph.parent_counts[node] -= 1;
            if graph.parent_counts[node] == 0 {
                cut.append(&mut graph.children[node]);
                graph.keys[node].position().map_or(Ok(()), |position| self.remove(&position))?;
            }
        }
        Ok(())
    }
}
