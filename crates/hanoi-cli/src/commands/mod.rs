//! One file a command.

pub mod at;
pub mod count;
pub mod explore;
pub mod locate;
pub mod manual;
pub mod solve;
