//! Commands that wait their turn, read on a thread of their own so that one can end a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::command::Command;

/// Commands that are read ahead: Yixin-Board may send one for each point before a stop.
/// The rest of a long script stays in its pipe and takes no memory.
const CAPACITY: usize = 1024;

/// An interruption that comes sooner after the start of a search is the next line of a script, and waits.
const UNDER_WAY: Duration = Duration::from_millis(100);

/// The queue of commands.
pub(super) struct Inbox {
    queue: Receiver<(Command, Instant)>,
    watch: Arc<Watch>,
}

/// What the reader and the session share.
#[derive(Default)]
struct Watch {
    state: Mutex<State>,
    stop: AtomicBool,
    is_ending: AtomicBool,
    /// A command is waiting, or none will ever come.
    has_news: AtomicBool,
}

#[derive(Default)]
struct State {
    /// Commands that have been read and not yet taken.
    waiting: usize,
    /// Those of them that end every search before them, begun or not.
    stops: usize,
    starts_over: usize,
    /// Yixin-Board may set up a board straight after it asks for a step of Soosorv, and still wants the answer.
    is_in_soosorv: bool,
    is_closed: bool,
    /// When the command in hand was taken.
    taken_at: Option<Instant>,
}

impl State {
    fn is_cancelled(&self) -> bool {
        self.stops > 0 || (self.starts_over > 0 && !self.is_in_soosorv)
    }
}

impl Watch {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_arrival(&self, command: &Command, now: Instant) {
        let mut state = self.state();
        let is_under_way = state.taken_at.is_some_and(|taken_at| now >= taken_at + UNDER_WAY);
        if command.interrupts() && state.waiting == 0 && is_under_way {
            self.is_ending.store(*command == Command::End, Ordering::SeqCst);
            self.stop.store(true, Ordering::SeqCst);
        }
        state.waiting += 1;
        state.stops += usize::from(*command == Command::Stop);
        state.starts_over += usize::from(matches!(command, Command::StartOver(_)));
        self.stop.fetch_or(state.is_cancelled(), Ordering::SeqCst);
        self.has_news.store(true, Ordering::SeqCst);
    }

    fn note_closing(&self) {
        self.state().is_closed = true;
        self.has_news.store(true, Ordering::SeqCst);
    }

    fn note_taking(&self, command: &Command, now: Instant) {
        let mut state = self.state();
        state.waiting -= 1;
        state.stops -= usize::from(*command == Command::Stop);
        state.starts_over -= usize::from(matches!(command, Command::StartOver(_)));
        state.is_in_soosorv = matches!(command, Command::Soosorv(..));
        state.taken_at = Some(now);
        self.stop.store(state.is_cancelled(), Ordering::SeqCst);
        self.has_news.store(state.waiting > 0 || state.is_closed, Ordering::SeqCst);
    }
}

impl Inbox {
    /// Starts reading. The thread is never joined: it may be blocked on input when the program ends.
    pub fn spawn(commands: impl Iterator<Item = Command> + Send + 'static) -> Self {
        let (sender, queue) = mpsc::sync_channel(CAPACITY);
        let watch = Arc::new(Watch::default());
        let inbox = Self { queue, watch: Arc::clone(&watch) };
        thread::spawn(move || {
            for command in commands {
                let now = Instant::now();
                watch.note_arrival(&command, now);
                if sender.send((command, now)).is_err() {
                    break;
                }
            }
            watch.note_closing();
        });
        inbox
    }

    /// The next command and the time of its arrival, or `None` at the end of input.
    pub fn take(&self) -> Option<(Command, Instant)> {
        let next = self.queue.recv().ok()?;
        self.watch.note_taking(&next.0, Instant::now());
        Some(next)
    }

    /// The flag that ends a search for the command in hand.
    pub fn stop(&self) -> &AtomicBool {
        &self.watch.stop
    }

    /// The flag that ends pondering: it is set whenever [`Self::take`] would not wait.
    pub fn has_news(&self) -> &AtomicBool {
        &self.watch.has_news
    }

    /// Whether `END` has interrupted the command in hand, after which nothing may be printed.
    pub fn is_ending(&self) -> bool {
        self.watch.is_ending.load(Ordering::SeqCst)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;
    use crate::protocol::command::Soosorv;
    use crate::protocol::settings::Key;

    /// Whether a search is stopped by these commands, which arrive `delay` after its start.
    fn is_stopped_by(commands: &[Command], delay: Duration) -> bool {
        let (watch, start) = (Watch::default(), Instant::now());
        watch.note_arrival(&Command::Begin, start);
        watch.note_taking(&Command::Begin, start);
        commands.iter().for_each(|command| watch.note_arrival(command, start + delay));
        let is_stopped = watch.stop.load(Ordering::SeqCst);
        watch.note_taking(&commands[0], start + delay);
        assert!(!watch.stop.load(Ordering::SeqCst), "a stop must not reach the next search");
        is_stopped
    }

    #[test]
    fn an_interruption_counts_only_when_it_is_next_and_the_search_is_under_way() {
        for interruption in [Command::End, Command::Info(Key::TimeoutTurn, Ok(0))] {
            let commands = [Command::Begin, interruption];
            assert!(is_stopped_by(&commands[1..], UNDER_WAY));
            assert!(!is_stopped_by(&commands[1..], UNDER_WAY / 2));
            assert!(!is_stopped_by(&commands, UNDER_WAY));
        }
        assert!(!is_stopped_by(&[Command::Info(Key::TimeoutTurn, Ok(1))], UNDER_WAY));
    }

    #[test]
    fn starting_over_ends_a_search_but_not_a_step_of_soosorv() {
        for (request, is_stopped) in [(Command::Begin, true), (Command::Soosorv(Soosorv::Keep, Vec::new()), false)] {
            let (watch, now) = (Watch::default(), Instant::now());
            watch.note_arrival(&request, now);
            watch.note_taking(&request, now);
            watch.note_arrival(&Command::StartOver(Size::default()), now);
            assert_eq!(watch.stop.load(Ordering::SeqCst), is_stopped);
        }
    }

    #[test]
    fn a_stop_reaches_every_search_before_it_and_none_after_it() {
        let (watch, now) = (Watch::default(), Instant::now());
        let commands = [Command::Begin, Command::Begin, Command::Stop, Command::Begin];
        commands.iter().for_each(|command| watch.note_arrival(command, now));
        let flags = commands.map(|command| {
            watch.note_taking(&command, now);
            [&watch.stop, &watch.has_news].map(|flag| flag.load(Ordering::SeqCst))
        });
        assert_eq!(flags, [[true, true], [true, true], [false, true], [false, false]]);
    }
}
