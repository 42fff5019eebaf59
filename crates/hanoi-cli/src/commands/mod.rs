//! One file a command.

pub mod at;
pub mod check;
pub mod count;
pub mod explore;
pub mod judge;
pub mod locate;
pub mod manual;
pub mod solve;
