//! Writing SGF, which holds all that a game can.

use std::io::{self, Write};

use crate::game::{Color, Point, Size};
use crate::record::opening::{OFFERS, SWAPS};
use crate::record::rule::{opening_rule_named, rule_named};
use crate::record::tree::{NodeId, Setup};
use crate::record::{Game, row_from_top};

enum Pending {
    /// A node and all that follows it, as a variation if it is one of several.
    Node(NodeId, bool),
    Close,
}

pub(in crate::record) fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "(;FF[4]GM[4]CA[UTF-8]SZ[{}", game.size.width())?;
    if game.size.width() != game.size.height() {
        write!(out, ":{}", game.size.height())?;
    }
    out.write_all(b"]")?;
    // The file's own word for the rule says more, such as the opening rule, so it stays unless it is overruled.
    // A rule that is only assumed is written too, unless the signs for it stay.
    let keeps_signs = [OFFERS, SWAPS].iter().any(|name| game.tree.property(NodeId::ROOT, name).is_some());
    match (game.fact("RU"), game.rule.or(game.rule().filter(|_| !keeps_signs))) {
        (Some(name), rule) if rule_named(name) == rule => write!(out, "RU[{}]", escape(name))?,
        (Some(name), Some(rule))
            if opening_rule_named(name).is_some() && rule_named(&format!("{rule} {name}")) == Some(rule) =>
        {
            write!(out, "RU[{rule} {}]", escape(name))?;
        }
        (_, Some(rule)) => write!(out, "RU[{rule}]")?,
        _ => {}
    }

    let tree = &game.tree;
    let mut steps = vec![Pending::Node(NodeId::ROOT, false)];
    while let Some(step) = steps.pop() {
        let Pending::Node(node, is_variation) = step else {
            out.write_all(b")")?;
            continue;
        };
        if is_variation {
            out.write_all(b"\n(")?;
            steps.extend(tree.next_sibling(node).map(|sibling| Pending::Node(sibling, true)));
            steps.push(Pending::Close);
        }
        if node != NodeId::ROOT {
            out.write_all(b";")?;
        }
        write_node(game, node, out)?;
        steps.extend(tree.children(node).next().map(|child| Pending::Node(child, tree.next_sibling(child).is_some())));
    }
    out.write_all(b")\n")
}

fn write_node(game: &Game, node: NodeId, out: &mut dyn Write) -> io::Result<()> {
    let tree = &game.tree;
    let side = |color: Color| ["B", "W"][color];
    let mut values = Values { out, name: "" };
    for setup in tree.setups(node) {
        match setup {
            Setup::Stones(color, [first, second]) => {
                let name = color.map_or("AE", |color| ["AB", "AW"][color]);
                let corners: [&[u8]; 3] = [&letters(first, game.size), b":", &letters(second, game.size)];
                values.write(name, if first == second { &corners[..1] } else { &corners })?;
            }
            Setup::ToMove(color) => values.write("PL", &[side(color).as_bytes()])?,
        }
    }
    if let Some(played) = tree.move_at(node) {
        values.write(side(played.color), &[move_value(played.point, game.size).as_bytes()])?;
    }
    for (name, value) in tree.properties(node).filter(|property| property.0 != "RU") {
        values.write(name, &[escape(value).as_bytes()])?;
    }
    if tree.is_marked(node) {
        values.write("HO", &[b"1"])?;
    }
    for (point, text) in tree.labels(node) {
        values.write("LB", &[label_value(point, text, game.size).as_bytes()])?;
    }
    tree.comment(node).map_or(Ok(()), |comment| values.write("C", &[escape(&comment).as_bytes()]))
}

/// Writes a name once for a run of values.
struct Values<'a> {
    out: &'a mut dyn Write,
    name: &'a str,
}

impl<'a> Values<'a> {
    fn write(&mut self, name: &'a str, parts: &[&[u8]]) -> io::Result<()> {
        if std::mem::replace(&mut self.name, name) != name {
            self.out.write_all(name.as_bytes())?;
        }
        self.out.write_all(b"[")?;
        parts.iter().try_for_each(|part| self.out.write_all(part))?;
        self.out.write_all(b"]")
    }
}

pub(super) fn move_value(played: Option<Point>, size: Size) -> String {
    // RenLib stops at an empty value, but on a larger board `tt` is a point.
    let is_small = size.width().max(size.height()) <= 19;
    played
        .map(|point| letters(point, size))
        .or(is_small.then_some(*b"tt"))
        .into_iter()
        .flatten()
        .map(char::from)
        .collect()
}

pub(super) fn label_value(point: Point, text: &str, size: Size) -> String {
    format!("{}:{}", move_value(Some(point), size), escape(text).replace(':', "\\:"))
}

fn letters(point: Point, size: Size) -> [u8; 2] {
    [b'a' + point.x, b'a' + row_from_top(point, size)]
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
