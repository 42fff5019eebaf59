//! One file a command.

pub mod at;
pub mod check;
pub mod count;
pub mod explain;
pub mod explore;
pub mod generate;
pub mod grade;
pub mod judge;
pub mod locate;
pub mod manual;
pub mod mark;
pub mod play;
pub mod render;
pub mod solve;
