//! What only this project's own front ends need. It is outside the promise that programs keep
//! working, and may change in any release.
