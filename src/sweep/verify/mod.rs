//! The published claims, recomputed.
