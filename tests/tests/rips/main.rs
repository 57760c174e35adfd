//! Rips persistence, against the whole boundary matrix and against peers.

mod diagrams;
mod invariants;
mod spaces;
