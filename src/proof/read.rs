//! From text to nodes and claims.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use super::{Answer, NodeId, Nodes, OFFERS_VERSION, Proof, Roots, SIGNATURE, VERSION, Variant, WORK_SIGNATURE, Work};
use crate::game::{Color, Error, Point, Position, Rule, Size};
use crate::lines::End;

/// A node that names every point of the largest board is a tenth of this.
const MAX_LINE_BYTES: usize = 80_000;

impl Proof {
    /// Reads the text of a proof. An error names its line.
    pub fn read(reader: impl BufRead) -> Result<Self> {
        let mut lines = Statements::new(reader, false);
        read_proof(&mut lines).with_context(|| format!("line {}", lines.number))
    }
}

/// Reads saved work up to its last whole line.
pub(crate) fn read_work(reader: impl BufRead) -> Result<Work> {
    let mut lines = Statements::new(reader, true);
    let work = read_parts(&mut lines, WORK_SIGNATURE).and_then(|(work, has_end)| {
        ensure!(!has_end, "saved work has no end line");
        Ok(work)
    });
    work.with_context(|| format!("line {}", lines.number))
}

fn read_proof(lines: &mut Statements<impl BufRead>) -> Result<Proof> {
    let (Work { variant, nodes, mut claims, .. }, has_end) = read_parts(lines, SIGNATURE)?;
    ensure!(has_end, "the file is cut short: it has no end line");
    ensure!(claims.len() == 1, "a proof makes one claim, not {}", claims.len());
    ensure!(lines.next()?.is_none(), "there is text after the end line");
    let (position, roots) = claims.remove(0);
    Ok(Proof { variant, nodes, position, roots })
}

/// Also tells whether it stopped at an `end` line.
fn read_parts(lines: &mut Statements<impl BufRead>, signature: &str) -> Result<(Work, bool)> {
    let first = lines.next()?.and_then(|line| line.split_once(char::is_whitespace));
    let version = match first {
        Some((word, version)) if word == signature => version.trim_start(),
        Some((WORK_SIGNATURE, _)) => bail!("this is saved work, not a proof"),
        _ => bail!("this is not a {signature} file"),
    };
    let (shown, latest) = (Error::excerpt(version), if signature == SIGNATURE { OFFERS_VERSION } else { VERSION });
    let version = (VERSION..=latest).find(|known| version == known.to_string());
    let version =
        version.with_context(|| format!("the format has version {shown}, and this program reads up to {latest}"))?;
    let rule = lines.field("rule")?.parse()?;
    let size = Size::parse_mnk(lines.field("size")?).map_err(anyhow::Error::msg)?;
    let in_a_row = lines.field("in-a-row")?.parse().ok().filter(|count| (3..=5).contains(count));
    let variant = Variant { rule, size, in_a_row: in_a_row.context("in-a-row is 3, 4 or 5")? };
    ensure!(variant.in_a_row == 5 || rule == Rule::Freestyle, "under {rule} rules, in-a-row is 5");

    let mut work = Work { variant, nodes: Nodes::default(), claims: Vec::new(), length: 0 };
    while let Some(line) = lines.next()? {
        match line {
            "end" => return Ok((work, true)),
            _ if line.starts_with(|c: char| c.is_ascii_digit()) => add_node(line, &mut work.nodes, size)?,
            _ => work.claims.push(claim(line, &work.nodes, variant, version)?),
        }
    }
    Ok((Work { length: lines.length, ..work }, false))
}

fn add_node(line: &str, nodes: &mut Nodes, size: Size) -> Result<()> {
    let (mut words, number) = (line.split_ascii_whitespace(), nodes.len() + 1);
    let is_next = words.next().and_then(|word| word.parse::<NodeId>().ok()).is_some_and(|id| id as usize == number);
    ensure!(is_next, "the next node must have the number {number}");
    let play = match words.next().context("the node has no move")? {
        "-" => None,
        word => Some(point(word, size)?),
    };
    let mut named = Vec::new();
    for word in words {
        let answer = answer(word, nodes, size)?;
        match answer {
            Answer::Node(point, _) | Answer::Mirror(point, _) => named.push(Some(point)),
            Answer::Pair(first, second) => named.extend([Some(first), Some(second)]),
            Answer::Otherwise(_) => named.push(None),
        }
        nodes.answers.push(answer);
    }
    named.sort_unstable();
    if let Some(twins) = named.windows(2).find(|pair| pair[0] == pair[1]) {
        bail!("{} is answered twice", twins[0].map_or("*".to_owned(), |point| point.to_string()));
    }
    nodes.heads.push((play, nodes.answers.len()));
    Ok(())
}

fn answer(word: &str, nodes: &Nodes, size: Size) -> Result<Answer> {
    let sign = word.find([':', '=', '+']);
    let sign = sign.with_context(|| format!("'{}' is not an answer such as h8:12", Error::excerpt(word)))?;
    Ok(match (&word[..sign], &word[sign..=sign], &word[sign + 1..]) {
        ("*", ":", id) => Answer::Otherwise(node_id(id, nodes)?),
        (reply, ":", id) => Answer::Node(point(reply, size)?, node_id(id, nodes)?),
        (reply, "=", image) => Answer::Mirror(point(reply, size)?, point(image, size)?),
        (first, _, second) => Answer::Pair(point(first, size)?, point(second, size)?),
    })
}

fn claim(line: &str, nodes: &Nodes, variant: Variant, version: u32) -> Result<(Position, Roots<NodeId>)> {
    let (stones, claim) = match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        ["black-wins", stones, id] => (stones, Roots::Win(Color::Black, node_id(id, nodes)?)),
        ["white-wins", stones, id] => (stones, Roots::Win(Color::White, node_id(id, nodes)?)),
        [side @ ("black-wins" | "white-wins"), stones, ref ids @ ..] if ids.len() > 1 && version >= OFFERS_VERSION => {
            let roots = ids.iter().map(|id| node_id(id, nodes)).collect::<Result<_>>()?;
            (stones, Roots::Offers(if side == "black-wins" { Color::Black } else { Color::White }, roots))
        }
        ["draw", stones, black, white] => (stones, Roots::Draw([node_id(black, nodes)?, node_id(white, nodes)?])),
        _ => bail!("'{}' is neither a node nor a claim", Error::excerpt(line)),
    };
    let [black, white, side @ ("b" | "w")] = stones.split('/').collect::<Vec<_>>()[..] else {
        bail!("'{}' is not a position such as h8i9/h9/w", Error::excerpt(stones));
    };
    let (black, white) = (Point::parse_list(black)?, Point::parse_list(white)?);
    let mut position = Position::new(variant.rule, variant.size);
    // In turn, so that a position from a game reads as that game.
    for index in 0..black.len().max(white.len()) {
        for (stones, color) in [(&black, Color::Black), (&white, Color::White)] {
            stones.get(index).map_or(Ok(()), |&point| position.place(point, color))?;
        }
    }
    position.set_to_move(if side == "b" { Color::Black } else { Color::White });
    Ok((position, claim))
}

fn point(word: &str, size: Size) -> Result<Point> {
    let point = word.parse()?;
    ensure!(size.contains(point), Error::OffBoard(point, size));
    Ok(point)
}

fn node_id(word: &str, nodes: &Nodes) -> Result<NodeId> {
    let id = word.parse::<NodeId>().ok().and_then(|number| number.checked_sub(1));
    id.filter(|&id| (id as usize) < nodes.len())
        .with_context(|| format!("'{}' is not the number of an earlier node", Error::excerpt(word)))
}

/// The lines that mean something.
struct Statements<R> {
    lines: crate::lines::Lines<R>,
    text: String,
    number: usize,
    /// The bytes of the whole lines so far.
    length: u64,
    drops_unended: bool,
}

impl<R: BufRead> Statements<R> {
    fn new(reader: R, drops_unended: bool) -> Self {
        let lines = crate::lines::Lines::new(reader, MAX_LINE_BYTES);
        Self { lines, text: String::new(), number: 0, length: 0, drops_unended }
    }

    /// The next line that is neither blank nor a comment.
    fn next(&mut self) -> Result<Option<&str>> {
        loop {
            self.number += 1;
            let Some(line) = self.lines.next().transpose()? else { return Ok(None) };
            match line.end {
                End::Break(offset) => self.length = offset,
                End::Stream if self.drops_unended => return Ok(None),
                End::Stream => {}
                End::Limit => bail!("the line is over the limit of {MAX_LINE_BYTES} bytes"),
            }
            // A comment may be in any encoding.
            self.text = String::from_utf8_lossy(&line.bytes).into();
            if !matches!(trimmed(&self.text).chars().next(), None | Some('#')) {
                return Ok(Some(trimmed(&self.text)));
            }
        }
    }

    /// The value on the next line, which must begin with `name`.
    fn field(&mut self, name: &str) -> Result<&str> {
        let words = self.next()?.and_then(|line| line.split_once(char::is_whitespace));
        let value = words.filter(|&(first, _)| first == name).map(|(_, value)| value.trim_start());
        value.with_context(|| format!("a line '{name} ...' is missing"))
    }
}

/// Editors may add a byte-order mark.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
