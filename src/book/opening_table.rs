//! An opening's table as a library.

use anyhow::Result;

use super::change::Change;
use super::store::Book;
use crate::opening::Table;

impl Book {
    /// A fourth move's label is the number of playable fifth moves, as players write it, and a fifth move's is its value.
    pub(crate) fn add_table(&mut self, table: &Table) -> Result<()> {
        self.add_line(&table.opening, &[])?;
        let mut changes = Vec::new();
        let labels = self.look_up(&table.opening).map(|page| page.labels).unwrap_or_default();
        for fourth in &table.fourths {
            let (position, playable) = (table.opening.after(Some(fourth.point))?, fourth.playable());
            changes.push((table.opening.clone(), Change::Add(Some(fourth.point))));
            // A player's own words stay.
            if labels.get(&fourth.point).is_none_or(|label| label.trim_end_matches('+').parse::<u8>().is_ok()) {
                let label = format!("{playable}{}", if playable == *table.offers.end() { "+" } else { "" });
                changes.push((table.opening.clone(), Change::Label(fourth.point, label)));
            }
            for fifth in &fourth.fifths {
                let value = Change::Value(fifth.point, fifth.score.into(), 0);
                changes.extend([Change::Add(Some(fifth.point)), value].map(|change| (position.clone(), change)));
            }
        }
        self.change(&changes)
    }
}
