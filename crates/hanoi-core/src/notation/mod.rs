//! Moves as text.

pub(crate) mod read;
pub(crate) mod saved;
mod template;
mod write;

pub use read::ReadError;
pub use template::{Template, TemplateError};
pub(crate) use write::csv_cell;
pub use write::{Format, Listing, MoveWriter, Sink};
