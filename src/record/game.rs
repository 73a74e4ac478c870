//! A game as a file holds it, and its main line as positions.

use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;

use super::tree::{Move, NodeId, Note, Setup, Tree};
use super::{Database, Format, MAX_DEPTH, ReadOptions};
use crate::game::{Color, Error, Point, Position, Rule, Size};

/// The facts that name Black and White.
const PLAYERS: [&str; 2] = ["PB", "PW"];

/// A board, a tree of moves, and what is known about them.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) size: Size,
    /// Most formats store no rule.
    pub(super) rule: Option<Rule>,
    /// Whether it shows signs of renju, such as fifth moves on offer. They count only where no rule is stated.
    pub(super) looks_like_renju: bool,
    pub(super) tree: Tree,
    /// The format and the encoding that its texts came in, where writing could change that.
    pub(crate) source: Option<(Format, &'static Encoding)>,
    /// Whether its file ends where more variations were promised.
    pub(crate) is_cut_off: bool,
    /// The records of a database that it was made of, which say more than a tree can.
    pub(super) records: Option<Box<Database>>,
}

impl Game {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            rule: None,
            looks_like_renju: false,
            tree: Tree::with_capacity(0),
            source: None,
            is_cut_off: false,
            records: None,
        }
    }

    /// The game that leads to a position: its moves if the colours alternate, and otherwise its stones as a setup.
    pub fn from_position(position: &Position) -> Self {
        let mut game = Self::new(position.size());
        game.rule = Some(position.rule());
        if position.alternates() {
            position.stones().fold(NodeId::ROOT, |parent, (point, color)| game.extend(parent, color, Some(point)));
        } else {
            for (point, color) in position.stones() {
                game.tree.set_up(NodeId::ROOT, Setup::Stones(Some(color), [point; 2]));
            }
            game.tree.set_up(NodeId::ROOT, Setup::ToMove(position.to_move()));
        }
        game
    }

    /// Adds moves and passes to the end of the main line, the first by `mover`.
    pub(crate) fn play_on(&mut self, mut mover: Color, moves: &[Option<Point>]) {
        let mut leaf = self.tree.main_line().last().unwrap_or(NodeId::ROOT);
        for &point in moves {
            (leaf, mover) = (self.extend(leaf, mover, point), !mover);
        }
    }

    fn extend(&mut self, leaf: NodeId, color: Color, point: Option<Point>) -> NodeId {
        let node = self.tree.add_child(leaf, None);
        self.tree.set_move(node, Move { color, point });
        node
    }

    /// A fact about the game, by its SGF name: `PB` and `PW` are the players, `EV` the event, `DT` the date.
    pub fn fact(&self, name: &str) -> Option<&str> {
        self.tree.property(NodeId::ROOT, name).filter(|value| !value.is_empty())
    }

    /// Adds a fact, by its SGF name.
    pub(crate) fn add_fact(&mut self, name: &str, value: &str) -> Result<()> {
        self.tree.set_property(NodeId::ROOT, name, value)?;
        self.tree.sort_notes();
        Ok(())
    }

    /// The name of the player who has this colour.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.fact(PLAYERS[color])
    }

    pub(crate) fn add_player(&mut self, color: Color, name: &str) -> Result<()> {
        self.add_fact(PLAYERS[color], name)
    }

    /// Whether the game is one line of play, whose every note is a fact that `is_known` accepts.
    pub(crate) fn is_bare(&self, is_known: impl Fn(&str, &str) -> bool) -> bool {
        let is_known_fact = |(note, text): (Note, &str)| {
            note == Note::Property && text.split_once(' ').is_some_and(|(name, value)| is_known(name, value))
        };
        !self.is_cut_off
            && !self.tree.has_variations()
            && !self.tree.has_marks()
            && self.tree.all_notes().all(is_known_fact)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Gives the game this rule, unless it states one.
    pub(crate) fn assume_rule(&mut self, rule: Option<Rule>) {
        self.rule = self.rule.or(rule);
    }

    /// The rule that the game states, or else the one that it shows signs of.
    pub(super) fn rule(&self) -> Option<Rule> {
        self.rule.or(self.looks_like_renju.then_some(Rule::Renju))
    }

    /// Whether neither the record nor the user has named the rule.
    pub fn is_rule_assumed(&self) -> bool {
        self.rule.is_none()
    }

    /// The game under the user's rule and on the user's board, where its points keep their names.
    pub(super) fn overruled(mut self, options: &ReadOptions) -> Result<Self> {
        self.rule = options.rule.or(self.rule);
        let size = options.size.unwrap_or(self.size);
        if size != self.size
            && let Some(point) = self.tree.points().find(|&point| !size.contains(point))
        {
            bail!("{}, and the game is on {}", Error::OffBoard(point, size), self.size);
        }
        self.size = size;
        Ok(self)
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Result<Position, Error> {
        self.replay(|_, _| {})
    }

    /// Plays the main line, showing `visit` each move with the position before it, and returns the last position.
    pub(crate) fn replay(&self, mut visit: impl FnMut(&Position, Move)) -> Result<Position, Error> {
        let mut position = Position::new(self.rule().unwrap_or_default(), self.size);
        let mut number = 0;
        for node in self.tree.main_line() {
            self.apply_setup(node, &mut position)?;
            let Some(played) = self.tree.move_at(node) else { continue };
            number += 1;
            position.set_to_move(played.color);
            visit(&position, played);
            match played.point {
                Some(point) => position.play(point).map_err(|cause| Error::InMove(number, Box::new(cause)))?,
                None => position.pass(),
            }
        }
        Ok(position)
    }

    pub(super) fn apply_setup(&self, node: NodeId, position: &mut Position) -> Result<(), Error> {
        let mut to_move = None;
        let mut changed = false;
        let before = position.to_move();
        for setup in self.tree.setups(node) {
            match setup {
                Setup::ToMove(color) => to_move = Some(color),
                Setup::Stones(color, [a, b]) => {
                    changed = true;
                    let rows = a.y.min(b.y)..=a.y.max(b.y);
                    for point in rows.flat_map(|y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Point::new(x, y))) {
                        if position.stone_at(point) != color {
                            if !position.is_empty_at(point) {
                                position.take_back(point)?;
                            }
                            color.map_or(Ok(()), |color| position.place(point, color))?;
                        }
                    }
                }
            }
        }
        // A diagram that names no side is White's to move only if Black is one stone ahead, as after real play.
        let count = |color| position.stones().filter(|stone| stone.1 == color).count();
        let implied = if changed && count(Color::Black) == count(Color::White) + 1 {
            Color::White
        } else if changed {
            Color::Black
        } else {
            before
        };
        position.set_to_move(to_move.unwrap_or(implied));
        Ok(())
    }

    /// Whether a node sets up nothing and, if it has a move, has one by `mover`.
    pub(super) fn is_plain(&self, node: NodeId, mover: Color) -> bool {
        self.tree.move_at(node).is_none_or(|played| played.color == mover)
            && self.tree.setups(node).all(|setup| setup == Setup::ToMove(mover))
    }

    /// The main line, if it is alternating moves from an empty board. `None` in it is a pass.
    pub fn moves(&self) -> Option<Vec<Option<Point>>> {
        Some(self.plain_moves()?.into_iter().map(|(_, point)| point).collect())
    }

    /// The main line as a position and the alternating moves after it. If it is no such line, that position is its last.
    pub(crate) fn line(&self) -> Result<(Position, Vec<Option<Point>>), Error> {
        let (mut start, mut moves) = (None, Vec::new());
        let end = self.replay(|position, played| {
            start.get_or_insert_with(|| position.clone());
            moves.push(played.point);
        })?;
        let leads_to_end = |start: &Position| {
            let reached = moves.iter().try_fold(start.clone(), |position, &played| position.after(played));
            reached.is_ok_and(|reached| reached == end)
        };
        Ok(match start.filter(leads_to_end) {
            Some(start) => (start, moves),
            None => (end, Vec::new()),
        })
    }

    /// As [`Self::moves`], with their nodes.
    pub(super) fn plain_moves(&self) -> Option<Vec<(NodeId, Option<Point>)>> {
        let mut moves = Vec::new();
        for node in self.tree.main_line() {
            if !self.is_plain(node, Color::BOTH[moves.len() % 2]) {
                return None;
            }
            moves.extend(self.tree.move_at(node).map(|played| (node, played.point)));
        }
        Some(moves)
    }
}

/// Builds a game from alternating moves, checking each one.
pub(super) struct MainLine {
    pub(super) game: Game,
    pub(super) last: NodeId,
    /// The moves so far.
    pub(super) count: usize,
    board: Position,
}

impl MainLine {
    pub(super) fn new(size: Size) -> Self {
        Self { game: Game::new(size), last: NodeId::ROOT, count: 0, board: Position::new(Rule::default(), size) }
    }

    /// Adds a move or a pass. Any error, including one from reading the move, is given the move's number.
    pub(super) fn push(&mut self, read: Result<Option<Point>>) -> Result<()> {
        let number = self.count + 1;
        read.and_then(|point| self.play(point)).map_err(|cause| cause.context(format!("move {number}")))
    }

    fn play(&mut self, point: Option<Point>) -> Result<()> {
        ensure!(self.count < MAX_DEPTH, "the game is over the limit of {MAX_DEPTH} moves");
        let color = Color::BOTH[self.count % 2];
        point.map_or(Ok(()), |point| self.board.place(point, color))?;
        self.last = self.game.extend(self.last, color, point);
        self.count += 1;
        Ok(())
    }
}
