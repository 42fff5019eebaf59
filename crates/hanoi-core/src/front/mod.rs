//! What the terminal and the page share, so that neither has rules or explanations of its own.

#![allow(missing_docs, reason = "no part of the promised interface; fields are named for what they hold")]

pub mod excerpt;
pub mod explain;
pub mod lesson;
pub mod session;
pub mod standing;
pub mod summary;
pub mod words;
