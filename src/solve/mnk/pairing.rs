//! Pairings: if each window that the attacker could fill holds a pair, answering within the pair spoils them all.

use crate::board::{Cell, CellSet};
use crate::solve::zone::Windows;

/// How many pairs are tried before it gives up. A pairing that is hard to find is cheaper to search past.
const MOST_TRIES: u32 = 60;

/// Pairs of empty cells, no cell in two. There are none if every line is dead.
pub(super) fn pairing(windows: &Windows) -> Option<Vec<[Cell; 2]>> {
    let empty = windows.empty();
    let open: Vec<_> = windows.open_to(windows.attacker).map(|(&cells, _)| cells & empty).collect();
    let mut tries = MOST_TRIES;
    pair_off(&open, &mut tries)
}

/// `open` has the free cells of each window that is still without a pair.
fn pair_off(open: &[CellSet], tries: &mut u32) -> Option<Vec<[Cell; 2]>> {
    let Some(tightest) = open.iter().min_by_key(|cells| cells.len()) else { return Some(Vec::new()) };
    let mut pairs: Vec<_> =
        (0..).zip(tightest.iter()).flat_map(|(count, a)| tightest.iter().take(count).map(move |b| [b, a])).collect();
    // Best is a pair that serves many windows and takes a cell from few.
    pairs.sort_by_cached_key(|&[a, b]| {
        open.iter()
            .map(|cells| [0, 1, -2][usize::from(cells.contains(a)) + usize::from(cells.contains(b))])
            .sum::<i32>()
    });
    for pair in pairs {
        *tries = tries.checked_sub(1)?;
        let taken: CellSet = pair.into_iter().collect();
        let rest: Vec<_> = open.iter().filter(|&&cells| cells & taken != taken).map(|&cells| cells - taken).collect();
        if let Some(mut pairs) = pair_off(&rest, tries) {
            pairs.push(pair);
            return Some(pairs);
        }
    }
    None
}
