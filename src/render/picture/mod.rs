//! Pictures of patterns.
