//! Everything that the engine says.

use std::fmt;
use std::io::Write;

use super::settings::MAX_HASH_KB_LOG2;
use crate::engine::{Analysis, Engine, Line};
use crate::game::{Point, Size};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) const HELP: &str = "\
pbrain-tengen plays gomoku and renju. Load it into a Gomocup manager such as Piskvork, or type or pipe commands:
  START 15                 a new game on a board of 5 to 22 a side; RECTSTART 20,15 for a rectangle
  BEGIN                    tengen moves first
  TURN 7,7                 your move as x,y, both from 0; tengen answers with its own
  BOARD                    a position for tengen to move in: lines of x,y,1 (its stone) or x,y,2 (yours), then DONE
  TAKEBACK 7,7             remove a stone; RESTART removes all
  INFO rule 4              0 freestyle (the default), 1 standard, 4 renju, 8 or 9 caro
  INFO timeout_turn 1000   milliseconds for a move (5000 by default); or limit max_node or max_depth
  INFO strength 30         weaker play: 10 to 90 are levels 1 to 9, and 100 (the default) is full strength
  STOP                     end the search and move now
  END                      quit
protocol.md describes these and the rest.";

/// A point as the protocol writes it: `x,y`.
pub(super) struct Pair(pub Point);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x, self.0.y)
    }
}

/// How points are named in text for people.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    Plain,
    /// As Yixin-Board draws a board of this size: x counts rows from the top, and y columns.
    Yixin(Size),
}

impl Notation {
    fn write(self, f: &mut fmt::Formatter<'_>, moves: &[Point]) -> fmt::Result {
        moves.iter().try_for_each(|&point| match self {
            Self::Plain => write!(f, " {point}"),
            Self::Yixin(size) => write!(f, " {}", Point::new(point.y, size.width() - 1 - point.x)),
        })
    }
}

/// Something for Yixin-Board to show while a search runs.
pub(super) enum Realtime<'a> {
    Refresh,
    Best(Point),
    Lose(Point),
    Value(i32),
    Line(&'a [Point], Notation),
}

/// One line of output, or a few that belong together.
pub(super) enum Reply<'a> {
    Ok,
    Moves(&'a [Point]),
    Swap,
    About,
    /// The upper ends of Yixin-Board's settings.
    Ranges,
    Forbidden(&'a [Point]),
    Search {
        analysis: &'a Analysis,
        rank: usize,
        notation: Notation,
    },
    Block {
        analysis: &'a Analysis,
        rank: usize,
    },
    Realtime(Realtime<'a>),
    Message(&'a str),
    /// What follows `MESSAGE DATABASE`. It alone may hold users' texts as they are.
    Database(&'a str),
    Error(&'a str),
    Unknown(&'a str),
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Moves(moves) => {
                f.write_str(&moves.iter().map(|&point| Pair(point).to_string()).collect::<Vec<_>>().join(" "))
            }
            Self::Swap => f.write_str("SWAP"),
            Self::About => write!(f, r#"name="tengen", version="{VERSION}", author="the tengen authors""#),
            Self::Ranges => {
                writeln!(f, "MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)?;
                write!(f, "MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_KB_LOG2}")
            }
            Self::Forbidden(points) => {
                f.write_str("FORBID ")?;
                points.iter().try_for_each(|point| write!(f, "{:02}{:02}", point.x, point.y))?;
                f.write_str(".")
            }
            Self::Search { analysis, rank, notation } => {
                let Analysis { lines, depth, selective_depth, nodes, elapsed } = analysis;
                let (Line { score, moves }, ms) = (&lines[*rank], elapsed.as_millis());
                write!(f, "MESSAGE depth {depth}-{selective_depth}")?;
                if lines.len() > 1 {
                    write!(f, " multipv {}", rank + 1)?;
                }
                write!(f, " ev {score} n {nodes} n/ms {} tm {ms} pv", u128::from(*nodes) / ms.max(1))?;
                notation.write(f, moves)
            }
            Self::Block { analysis, rank } => {
                let Line { score, moves } = &analysis.lines[*rank];
                writeln!(f, "INFO PV {rank}\nINFO NUMPV {}\nINFO DEPTH {}", analysis.lines.len(), analysis.depth)?;
                writeln!(f, "INFO EVAL {score}\nINFO WINRATE {:.4}", score.win_rate())?;
                write!(f, "INFO BESTLINE {}\nINFO PV DONE", Self::Moves(moves))
            }
            Self::Realtime(mark) => {
                f.write_str("MESSAGE REALTIME ")?;
                match mark {
                    Realtime::Refresh => f.write_str("REFRESH"),
                    Realtime::Best(point) => write!(f, "BEST {}", Pair(*point)),
                    Realtime::Lose(point) => write!(f, "LOSE {}", Pair(*point)),
                    Realtime::Value(value) => write!(f, "VAL {value}"),
                    Realtime::Line(moves, notation) => f.write_str("PV").and_then(|()| notation.write(f, moves)),
                }
            }
            Self::Message(text) => write!(f, "MESSAGE {text}"),
            Self::Database(text) => write!(f, "MESSAGE DATABASE {text}"),
            Self::Error(cause) => write!(f, "ERROR {cause}"),
            Self::Unknown(word) => write!(f, "UNKNOWN '{word}' is not a command: type HELP for a list"),
        }
    }
}

/// Where replies go. It remembers a failed write, since then nobody is listening any more.
pub(super) struct ReplyWriter<W> {
    writer: W,
    is_closed: bool,
}

impl<W: Write> ReplyWriter<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, is_closed: false }
    }

    /// Writes a line in one piece and flushes it. Managers read ASCII, so quoted input is escaped.
    pub fn send(&mut self, reply: Reply<'_>) {
        let mut line = String::new();
        for c in reply.to_string().chars() {
            if c.is_ascii() || matches!(reply, Reply::Database(_)) {
                line.push(c)
            } else {
                line.extend(c.escape_unicode())
            }
        }
        log::debug!("reply: {line}");
        line.push('\n');
        self.is_closed |= self.writer.write_all(line.as_bytes()).and_then(|()| self.writer.flush()).is_err();
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::Score;

    #[test]
    fn a_search_is_reported_in_the_form_that_clients_parse() {
        let lines = vec![Line { score: Score::Win(7), moves: vec![Point::new(7, 7), Point::new(8, 9)] }];
        let analysis =
            Analysis { lines, depth: 12, selective_depth: 20, nodes: 1000, elapsed: Duration::from_millis(8) };
        assert_eq!(
            Reply::Search { analysis: &analysis, rank: 0, notation: Notation::Plain }.to_string(),
            "MESSAGE depth 12-20 ev +M7 n 1000 n/ms 125 tm 8 pv h8 i10"
        );
    }
}
