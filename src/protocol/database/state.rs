//! What a session knows of the database.

#[derive(Default)]
pub(in crate::protocol) struct DatabaseState {
    #[cfg(feature = "database")]
    pub(super) file: Option<super::file::DatabaseFile>,
    /// Whether the GUI is the fork, once its queries have shown that.
    pub(super) is_fork: Option<bool>,
    /// Whether the GUI has heard that there is no database.
    #[cfg(not(feature = "database"))]
    pub(super) is_told: bool,
}
