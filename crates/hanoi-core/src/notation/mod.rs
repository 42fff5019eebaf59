//! Moves as text.

mod template;
mod write;

pub use template::{Template, TemplateError};
pub use write::{Format, Listing, MoveWriter, Sink};
