//! Searches of a range of numbers.
