//! The words that commands begin with.

use super::database::{FileTask, Query};

/// The first word of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Start,
    RectStart,
    Restart,
    Begin,
    Turn,
    Board,
    Swap2Board,
    TakeBack,
    Play,
    Info,
    About,
    Help,
    End,
    Dialect(DialectVerb),
}

impl Verb {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_ascii_uppercase().as_str() {
            "START" => Self::Start,
            "RECTSTART" => Self::RectStart,
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn,
            "BOARD" => Self::Board,
            "SWAP2BOARD" => Self::Swap2Board,
            "TAKEBACK" => Self::TakeBack,
            "PLAY" => Self::Play,
            "INFO" => Self::Info,
            "ABOUT" => Self::About,
            "HELP" | "--HELP" | "?" => Self::Help,
            "END" => Self::End,
            _ => Self::Dialect(DialectVerb::named(word)?),
        })
    }
}

/// The first word of a command of the dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DialectVerb {
    ShowInfo,
    Board,
    Stop,
    ShowForbid,
    NBest,
    SearchDefend,
    BalanceOne,
    BalanceTwo,
    Block,
    BlockUndo,
    BlockReset,
    BlockPath,
    BlockPathUndo,
    BlockPathReset,
    Forbid,
    HashClear,
    /// A step, and the number of stones that it finds on the board.
    Swap2(usize),
    Soosorv(u8),
    Database(DatabaseVerb),
    Ignored(Payload),
}

/// What follows a command that means nothing to an engine without hash files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payload {
    None,
    Path,
    List,
}

/// The first word of a command for the database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DatabaseVerb {
    Save,
    File(FileTask),
    Query(Query),
    EditRecord,
    EditComment,
    EditMark,
    DeleteOne,
    DeleteAll,
    /// One that the GUI can send, and that no engine is known to have.
    Unsupported(Payload),
}

impl DatabaseVerb {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "savedatabase" => Self::Save,
            "setdatabase" => Self::File(FileTask::Open),
            "dbmerge" => Self::File(FileTask::Merge),
            "dbsplit" => Self::File(FileTask::Split),
            "libtodb" => Self::File(FileTask::Import),
            "dbtolib" => Self::File(FileTask::ExportLib),
            "dbtotxt" => Self::File(FileTask::ExportCsv { is_whole: false }),
            "dbtotxtall" => Self::File(FileTask::ExportCsv { is_whole: true }),
            "querydatabaseall" => Self::Query(Query::Moves),
            "querydatabaseallt" => Self::Query(Query::MovesAndComment),
            "querydatabaseone" => Self::Query(Query::Record),
            "querydatabasetext" => Self::Query(Query::Comment),
            "edittvddatabase" => Self::EditRecord,
            "edittextdatabase" => Self::EditComment,
            "editlabeldatabase" => Self::EditMark,
            "deletedatabaseone" => Self::DeleteOne,
            "deletedatabaseall" => Self::DeleteAll,
            "dbcheck" | "dbfix" => Self::Unsupported(Payload::None),
            "dbtopos" | "txttodb" => Self::Unsupported(Payload::Path),
            "setbestmovedatabase" | "clearbestmovedatabase" => Self::Unsupported(Payload::List),
            _ => return None,
        })
    }
}

impl DialectVerb {
    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        let name = if word == "stop" { &word } else { word.strip_prefix("yx")? };
        Some(match name {
            "showinfo" => Self::ShowInfo,
            "board" => Self::Board,
            "stop" => Self::Stop,
            "showforbid" => Self::ShowForbid,
            "nbest" => Self::NBest,
            "searchdefend" => Self::SearchDefend,
            "balanceone" => Self::BalanceOne,
            "balancetwo" => Self::BalanceTwo,
            "block" => Self::Block,
            "blockundo" => Self::BlockUndo,
            "blockreset" => Self::BlockReset,
            "blockpath" => Self::BlockPath,
            "blockpathundo" => Self::BlockPathUndo,
            "blockpathreset" => Self::BlockPathReset,
            "forbid" => Self::Forbid,
            "hashclear" => Self::HashClear,
            "swap2step1" => Self::Swap2(0),
            "swap2step2" => Self::Swap2(3),
            "swap2step3" => Self::Swap2(5),
            "draw" | "resign" | "printfeature" | "showhashusage" => Self::Ignored(Payload::None),
            "hashdump" | "hashload" => Self::Ignored(Payload::Path),
            _ if !name.starts_with("soosorv") => Self::Database(DatabaseVerb::named(name)?),
            _ => Self::Soosorv(name.strip_prefix("soosorvstep")?.parse().ok().filter(|step| (1..=6).contains(step))?),
        })
    }
}
