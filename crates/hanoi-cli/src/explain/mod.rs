//! The two textbook methods, laid out for a learner.

pub mod stacks;
pub mod tree;
