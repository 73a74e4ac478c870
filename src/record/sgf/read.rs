//! Reading SGF as programs really write it.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::token::{Token, Tokens, find_tree, unescape};
use crate::game::{Color, Error, Point, Rule, Size};
use crate::record::line_counter::LineCounter;
use crate::record::opening::{OFFERS, SWAPS};
use crate::record::rule::rule_named;
use crate::record::tree::{Move, NodeId, Note, Setup};
use crate::record::walk::Place;
use crate::record::{Entry, Game, MAX_DEPTH, from_top};

/// Reads a collection. A bad value spoils only its own game. `size` serves games that state none.
pub(in crate::record) fn read(text: &str, size: Option<Size>) -> Result<Vec<Entry>> {
    read_with(text, size, |_, _, _| {})
}

/// Also shows each token, with the offset of its end and the node that is current after it.
pub(super) fn read_with(
    text: &str,
    size: Option<Size>,
    mut see: impl FnMut(&Token, usize, Place),
) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut lines = LineCounter::new(text);
    let mut offset = 0;
    loop {
        let start = find_tree(&text[offset..]).map(|start| offset + start);
        // Text may stand between games, but a move there means that a bracket is out of place.
        let between = &text[offset..start.unwrap_or(text.len())];
        if let Some(stray) = [";B[", ";W["].iter().filter_map(|node| between.find(node)).min() {
            bail!("line {}: a move stands outside the brackets of its game", lines.line_at(offset + stray));
        }
        let Some(start) = start else { break };
        let first_line = lines.line_at(start);
        let mut tokens = Tokens::new(text, start);
        let mut builder = SgfReader::new(stated_size(&tokens).or(size).unwrap_or_default());
        let mut fault = None;
        let mut depth = 0_usize;
        let is_whole = loop {
            let token = match tokens.next() {
                Ok(token) => token,
                Err(error) => {
                    fault = fault.or(Some((lines.line_at(tokens.offset), error)));
                    break false;
                }
            };
            depth = depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            if fault.is_none() {
                fault = builder.take(&token, &tokens).err().map(|error| (lines.line_at(tokens.offset), error));
                see(&token, tokens.offset, Place::in_game(entries.len(), builder.tip.node));
            }
            if depth == 0 {
                break true;
            }
        };
        match fault {
            Some((line, error)) => Entry::push(&mut entries, line, Err(error))?,
            None => Entry::push(&mut entries, first_line, Ok(builder.finish()))?,
        }
        offset = if is_whole { tokens.offset } else { text.len() };
    }
    ensure!(!entries.is_empty(), "line 1: an SGF game begins with '(;'");
    Ok(entries)
}

/// Looks ahead for `SZ`, which may come after properties that name points.
fn stated_size(tokens: &Tokens) -> Option<Size> {
    let mut tokens = tokens.clone();
    tokens.next().ok()?;
    loop {
        match tokens.next().ok()? {
            Token::Value(name, value) if name == "SZ" => return size_of(value).ok(),
            Token::Open | Token::Close => return None,
            _ => {}
        }
    }
}

/// Looks ahead for a move in the node that has just begun.
fn has_move(tokens: &Tokens) -> bool {
    let mut tokens = tokens.clone();
    while let Ok(Token::Value(name, _)) = tokens.next() {
        if name == "B" || name == "W" {
            return true;
        }
    }
    false
}

fn size_of(value: &str) -> Result<Size, Error> {
    value.replace(':', "x").parse()
}

/// The end of the line being read.
#[derive(Clone, Copy)]
struct Tip {
    node: NodeId,
    last_child: Option<NodeId>,
    depth: usize,
    moves: usize,
}

struct SgfReader {
    game: Game,
    tip: Tip,
    /// Where each open variation began.
    forks: Vec<Tip>,
    /// Whether `tip.node` may take a move: it is new, and has no move, setup or child.
    vacant: bool,
    /// Whether the root's `;` has been read.
    started: bool,
}

impl SgfReader {
    fn new(size: Size) -> Self {
        let tip = Tip { node: NodeId::ROOT, last_child: None, depth: 0, moves: 0 };
        Self { game: Game::new(size), tip, forks: Vec::new(), vacant: false, started: false }
    }

    fn finish(mut self) -> Game {
        self.game.tree.sort_notes();
        self.game.tree.drop_repeated_notes();
        self.game
    }

    /// Nodes are made by moves, setups and variations. A `;` alone makes none, so empty nodes vanish.
    fn take(&mut self, token: &Token, rest: &Tokens) -> Result<()> {
        match token {
            Token::Open if !self.started => {}
            Token::Node if !self.started => self.started = true,
            Token::Open => {
                let fork = self.tip;
                self.descend()?;
                self.forks.push(Tip { last_child: Some(self.tip.node), ..fork });
                self.vacant = true;
            }
            Token::Close => {
                self.tip = self.forks.pop().unwrap_or(self.tip);
                self.vacant = false;
            }
            // The comment of a move may be written before it.
            Token::Node if !self.vacant && has_move(rest) => {
                self.descend()?;
                self.vacant = true;
            }
            Token::Node => {}
            Token::Value(name, value) => self.property(name, value)?,
        }
        Ok(())
    }

    fn descend(&mut self) -> Result<()> {
        ensure!(self.tip.depth < MAX_DEPTH, "a line of play is over the limit of {MAX_DEPTH} nodes");
        let node = self.game.tree.add_child(self.tip.node, self.tip.last_child);
        self.tip = Tip { node, last_child: None, depth: self.tip.depth + 1, ..self.tip };
        Ok(())
    }

    fn property(&mut self, name: &str, value: &str) -> Result<()> {
        let node = self.tip.node;
        match name {
            "" => {}
            "B" => self.play(Color::Black, value)?,
            "W" => self.play(Color::White, value)?,
            "AB" => self.place(Some(Color::Black), value)?,
            "AW" => self.place(Some(Color::White), value)?,
            "AE" => self.place(None, value)?,
            "PL" => self.set_up(Setup::ToMove(match value.trim() {
                "B" | "b" | "1" => Color::Black,
                "W" | "w" | "2" => Color::White,
                _ => bail!("PL[{}] is not a side: use B or W", Error::excerpt(value)),
            }))?,
            "SZ" => {
                let size = size_of(value)?;
                ensure!(size == self.game.size, "the size changes from {} to {size} within a game", self.game.size);
            }
            "C" => self.game.tree.annotate(node, Note::Comment, &unescape(value))?,
            "HO" => self.game.tree.mark(node),
            // A damaged label is no reason to refuse a game.
            "LB" => {
                if let Some((Ok(point), text)) = value.split_once(':').map(|(at, text)| (self.point(at), text)) {
                    self.game.tree.annotate(node, Note::Label(point), &unescape(text))?;
                }
            }
            // These describe the file, not the game.
            "FF" | "GM" | "CA" | "ST" => {}
            "AP" => self.game.looks_like_renju |= value.to_ascii_lowercase().contains("renju"),
            _ => {
                self.game.looks_like_renju |= name == OFFERS || name == SWAPS;
                if name == "RU" {
                    self.game.rule = rule_named(value).or(self.game.rule);
                }
                if name != "RU" || value.parse::<Rule>().is_err() {
                    self.game.tree.set_property(node, name, standard_form(name, &unescape(value)))?;
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<()> {
        self.tip.moves += 1;
        let size = self.game.size;
        let value = value.trim();
        let is_pass = value.is_empty() || value.eq_ignore_ascii_case("tt") && size.width().max(size.height()) <= 19;
        let point =
            (!is_pass).then(|| self.point(value)).transpose().with_context(|| format!("move {}", self.tip.moves))?;
        if !std::mem::take(&mut self.vacant) {
            self.descend()?;
        }
        self.game.tree.set_move(self.tip.node, Move { color, point });
        Ok(())
    }

    fn place(&mut self, color: Option<Color>, value: &str) -> Result<()> {
        if value.trim().is_empty() {
            return Ok(());
        }
        let (first, second) = value.split_once(':').unwrap_or((value, value));
        self.set_up(Setup::Stones(color, [self.point(first)?, self.point(second)?]))
    }

    fn set_up(&mut self, setup: Setup) -> Result<()> {
        if self.tip.last_child.is_some() || self.game.tree.move_at(self.tip.node).is_some() {
            self.descend()?;
        }
        self.vacant = false;
        self.game.tree.set_up(self.tip.node, setup);
        Ok(())
    }

    /// Capitals would name lines 27 to 52, which no board has, so they are read as small letters.
    fn point(&self, value: &str) -> Result<Point> {
        let line = |letter: &u8| i64::from(letter.to_ascii_lowercase() - b'a');
        let point = match value.trim().as_bytes() {
            [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => from_top(line(x), line(y), self.game.size),
            _ => Err(anyhow!("not a point such as [hh]")),
        };
        point.map_err(|cause| anyhow!("[{}] is {cause}", Error::excerpt(value)))
    }
}

fn standard_form<'a>(name: &str, value: &'a str) -> &'a str {
    match (name, value) {
        ("RE", "黑胜") => "B+",
        ("RE", "白胜") => "W+",
        ("RE", "和棋") => "0",
        _ => value,
    }
}
