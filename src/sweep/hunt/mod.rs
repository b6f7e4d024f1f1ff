//! The hunt for short numbers past the exhaustive range.
