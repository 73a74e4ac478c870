//! Trees that hold each position once, whatever the order of its moves and however it is turned.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;

use super::Game;
use super::omission::{Omission, Omissions};
use super::tree::{Move, NodeId, Note, Setup};
use super::walk::Effect;
use crate::game::{Point, Position, SymmetricKey};

/// The node that holds a position's notes and all that follows it. Any other move into the position is a leaf.
struct Home {
    node: NodeId,
    last_child: Option<NodeId>,
    /// In the orientation that it has there.
    key: SymmetricKey,
}

pub(super) struct Merger {
    game: Game,
    /// By canonical key.
    homes: HashMap<u64, Home>,
    /// The point that leads from one position to another, at the first one's home.
    links: HashMap<(u64, u64), Option<Point>>,
}

impl Merger {
    /// A tree that starts from this position, under the rule of `like`.
    pub(super) fn new(start: &Position, like: &Game) -> Self {
        let Game { rule, looks_like_renju, source, .. } = *like;
        let mut game = Game { rule, looks_like_renju, source, ..Game::new(start.size()) };
        start
            .stones()
            .for_each(|(point, color)| game.tree.set_up(NodeId::ROOT, Setup::Stones(Some(color), [point; 2])));
        if *start != Position::new(start.rule(), start.size()) {
            game.tree.set_up(NodeId::ROOT, Setup::ToMove(start.to_move()));
        }
        let key = SymmetricKey::of(start);
        let homes = HashMap::from([(key.canonical(), Home { node: NodeId::ROOT, last_child: None, key })]);
        Self { game, homes, links: HashMap::new() }
    }

    pub(super) fn holds(&self, key: &SymmetricKey) -> bool {
        self.homes.contains_key(&key.canonical())
    }

    /// Adds a move to a position that it holds, unless that has the move or a mirror image of it.
    pub(super) fn link(&mut self, from: &SymmetricKey, Move { color, point }: Move) {
        let (parent, child) = (from.canonical(), from.after(color, point).canonical());
        let (Entry::Vacant(link), Some(home)) = (self.links.entry((parent, child)), self.homes.get_mut(&parent)) else {
            return;
        };
        let point = *link.insert(point.map(|point| from.onto(&home.key).apply(point, self.game.size)));
        let (node, key) = (self.game.tree.add_child(home.node, home.last_child), home.key.after(color, point));
        self.game.tree.set_move(node, Move { color, point });
        home.last_child = Some(node);
        self.homes.entry(child).or_insert(Home { node, last_child: None, key });
    }

    /// Adds a note to a position that it holds. A label goes to the image of its point that has the move.
    pub(super) fn annotate(&mut self, key: &SymmetricKey, note: Note, text: &str) -> Result<()> {
        let home = &self.homes[&key.canonical()];
        let note = match note {
            Note::Label(point) => {
                let link = self.links.get(&(key.canonical(), key.after(key.to_move, Some(point)).canonical()));
                Note::Label(link.copied().flatten().unwrap_or(key.onto(&home.key).apply(point, self.game.size)))
            }
            other => other,
        };
        self.game.tree.annotate(home.node, note, text)
    }

    /// Takes in a game that starts from this tree's position.
    fn add(&mut self, game: &Game, omissions: &mut Omissions) -> Result<()> {
        let (mut path, mut noted) = (Vec::<SymmetricKey>::new(), Vec::new());
        game.walk(0, |visit| {
            if visit.depth > path.len() {
                return;
            }
            path.truncate(visit.depth);
            let key = match (visit.effect, path.last()) {
                (Effect::Move(played), Some(parent)) => {
                    self.link(parent, played);
                    parent.after(played.color, played.point)
                }
                (Effect::None, Some(parent)) => *parent,
                (Effect::Position(position), _) if self.holds(&SymmetricKey::of(&position)) => {
                    SymmetricKey::of(&position)
                }
                _ => {
                    omissions.insert(Omission::IrregularVariations);
                    return;
                }
            };
            let node = visit.place.game_and_node().1;
            if game.tree.is_marked(node) {
                self.game.tree.mark(self.homes[&key.canonical()].node);
            }
            noted.extend(game.tree.notes(node).next().map(|_| (node, key)));
            path.push(key);
        });
        // Labels wait until the moves that they stand on are in.
        for (node, key) in noted {
            for (note, text) in game.tree.notes(node) {
                // A property may name points, which would no longer be the right ones.
                match note {
                    Note::Property => _ = omissions.insert(Omission::Facts),
                    _ => self.annotate(&key, note, text)?,
                }
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Game {
        self.game.tree.sort_notes();
        self.game.tree.drop_repeated_notes();
        self.game
    }
}

/// Merges all games that have one rule and board and start from one position.
#[derive(Default)]
pub(super) struct Mergers(Vec<(Position, Merger)>);

impl Mergers {
    pub(super) fn add(&mut self, game: &Game, omissions: &mut Omissions) -> Result<()> {
        let start = game.position_along(&[NodeId::ROOT]);
        let form = start.canonical().0;
        let index = self.0.iter().position(|(known, _)| *known == form).unwrap_or_else(|| {
            self.0.push((form, Merger::new(&start, game)));
            self.0.len() - 1
        });
        let merger = &mut self.0[index].1;
        merger.game.source = merger.game.source.or(game.source);
        merger.add(game, omissions)
    }

    pub(super) fn finish(self) -> impl Iterator<Item = Game> {
        self.0.into_iter().map(|(_, merger)| merger.finish())
    }
}
