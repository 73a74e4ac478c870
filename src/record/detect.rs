//! Telling formats apart: by content first, and by extension only where the content says nothing.

use super::format::FileKind;
use super::{ReadOptions, database, list, moves, pos, psq, renlib, sgf, table};
use crate::game::Size;
use crate::{proof, text};

impl FileKind {
    /// The format of a file that begins with `head`, and whose extension says `named`, if anything shows it.
    pub(super) fn detect(head: &[u8], named: Option<Self>, options: &ReadOptions) -> Option<Self> {
        if head.starts_with(renlib::bytes::SIGNATURE) {
            return Some(Self::Lib);
        }
        if database::is_database(head) || named == Some(Self::Db) && head.contains(&0) {
            return Some(Self::Db);
        }
        let (text, _) = text::decode(head, options.encoding);
        let by_text = Self::of_text(&text, options);
        let is_plain = str::from_utf8(head).is_ok_and(|text| !is_binary(text));
        // Neither a `.pos` nor the oldest libraries have a signature, so each needs a second sign.
        let is_pos =
            if named == Some(Self::Pos) { !is_plain || by_text.is_none() } else { !is_plain && by_text.is_none() };
        match (by_text, named) {
            _ if is_pos && pos::fits(head) => Some(Self::Pos),
            (None, None) if head.first() == Some(&renlib::bytes::CENTRE) && !is_plain => Some(Self::Lib),
            (None, None) => (!is_binary(&text)).then_some(Self::List),
            (Some(Self::List), Some(Self::Rec | Self::Sav | Self::Psq)) if !has_move_string(&text, options) => named,
            _ => by_text.or(named),
        }
    }

    /// Goes by the first line that means something, so that titles and names may come before it.
    fn of_text(text: &str, options: &ReadOptions) -> Option<Self> {
        let tree_start = sgf::find_tree(text).map(|start| text.as_ptr().addr() + start);
        let mut titles = 0;
        let mut lines = table::lines(text).map(|(_, line)| line).take(100).peekable();
        while let Some(line) = lines.next() {
            let numbers = table::fields(line).map(|field| field.parse::<u32>().ok()).collect::<Option<Vec<_>>>();
            let is_side = |line: &str| line.len() <= 2 && line.parse::<Size>().is_ok();
            return Some(match numbers.as_deref() {
                _ if line.starts_with('#') => continue,
                _ if line.starts_with('{') => Self::List,
                _ if ["<?xml", "<database", "<game"].iter().any(|tag| line.starts_with(tag)) => Self::Rif,
                _ if line.starts_with(proof::SIGNATURE) || line.starts_with(proof::WORK_SIGNATURE) => Self::Proof,
                _ if psq::header(line).is_some() => Self::Psq,
                _ if tree_start.is_some_and(|start| start < line.as_ptr().addr() + line.len()) => Self::Sgf,
                Some([_]) if is_side(line) && lines.peek().is_some_and(|next| is_side(next)) => Self::Sav,
                Some([_, _, _]) if titles >= 2 => Self::Rec,
                _ if is_position(line, options) => Self::List,
                _ => {
                    titles += 1;
                    continue;
                }
            });
        }
        None
    }
}

fn is_binary(text: &str) -> bool {
    // Backspace, DOS's end of file and escape all turn up in real text.
    text.contains(|c: char| c.is_control() && !c.is_whitespace() && !"\u{8}\u{1a}\u{1b}".contains(c))
}

fn is_position(line: &str, options: &ReadOptions) -> bool {
    moves::parse_position(list::without_comment(line), options).is_ok()
}

/// Offsets look like the moves of a `.rec`, and a player may be called `a1`; two moves in letters leave no doubt.
fn has_move_string(text: &str, options: &ReadOptions) -> bool {
    let first = table::lines(text).next().map(|(_, line)| line);
    first.is_some_and(|line| line.matches(char::is_alphabetic).count() >= 2 && is_position(line, options))
}
