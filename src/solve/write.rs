//! From strategies to the text of a proof, or of saved work.

use std::collections::HashMap;
use std::io::{self, Write};

use super::strategy::{Response, Strategy};
use crate::game::{Color, Point, Position};
use crate::proof::{OFFERS_VERSION, Roots, SIGNATURE, VERSION, Variant};

/// Writes each node once, after the nodes that it refers to.
#[derive(Default)]
pub(super) struct NodeWriter {
    /// By the strategy's hash.
    numbers: HashMap<u64, u32>,
    count: u32,
}

/// Writes a whole proof, and returns how many nodes it has.
pub(super) fn write_proof(
    out: &mut dyn Write,
    variant: Variant,
    position: &Position,
    proved: &Roots<Strategy>,
) -> io::Result<u32> {
    let mut writer = NodeWriter::default();
    write_header(out, SIGNATURE, if proved.offers() > 1 { OFFERS_VERSION } else { VERSION }, variant)?;
    match proved {
        Roots::Win(winner, strategy) => writer.win(out, position, *winner, strategy)?,
        Roots::Offers(winner, strategies) => {
            let roots = strategies.iter().map(|strategy| Ok(writer.node(out, strategy)?.to_string()));
            let roots = roots.collect::<io::Result<Vec<_>>>()?.join(" ");
            writeln!(out, "{winner}-wins {} {roots}", position.by_color())?;
        }
        Roots::Draw([black, white]) => {
            let (black, white) = (writer.node(out, black)?, writer.node(out, white)?);
            writeln!(out, "draw {} {black} {white}", position.by_color())?;
        }
    }
    writeln!(out, "end")?;
    Ok(writer.count)
}

pub(super) fn write_header(out: &mut dyn Write, signature: &str, version: u32, variant: Variant) -> io::Result<()> {
    let Variant { rule, size, in_a_row } = variant;
    writeln!(out, "{signature} {version}\nrule {rule}\nsize {size}\nin-a-row {in_a_row}")
}

impl NodeWriter {
    /// Goes on with a file that holds these nodes.
    pub(super) fn after(written: &[Strategy]) -> Self {
        Self { numbers: written.iter().map(Strategy::hash).zip(1..).collect(), count: written.len() as u32 }
    }

    pub(super) fn win(
        &mut self,
        out: &mut dyn Write,
        position: &Position,
        winner: Color,
        strategy: &Strategy,
    ) -> io::Result<()> {
        let number = self.node(out, strategy)?;
        writeln!(out, "{winner}-wins {} {number}", position.by_color())
    }

    fn node(&mut self, out: &mut dyn Write, strategy: &Strategy) -> io::Result<u32> {
        if let Some(&number) = self.numbers.get(&strategy.hash()) {
            return Ok(number);
        }
        for child in strategy.children() {
            self.node(out, child)?;
        }
        self.count += 1;
        self.numbers.insert(strategy.hash(), self.count);
        match strategy.play() {
            Some(cell) => write!(out, "{} {}", self.count, Point::from(cell))?,
            None => write!(out, "{} -", self.count)?,
        }
        for answer in strategy.answers() {
            match *answer {
                Response::Strategy(cell, ref next) => {
                    write!(out, " {}:{}", Point::from(cell), self.numbers[&next.hash()])?
                }
                Response::Mirror(cell, image) => write!(out, " {}={}", Point::from(cell), Point::from(image))?,
                Response::Pair(first, second) => write!(out, " {}+{}", Point::from(first), Point::from(second))?,
            }
        }
        if let Some(next) = strategy.otherwise() {
            write!(out, " *:{}", self.numbers[&next.hash()])?;
        }
        writeln!(out)?;
        Ok(self.count)
    }
}
