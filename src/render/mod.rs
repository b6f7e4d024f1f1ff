//! Pictures and reports.

pub mod picture;
pub mod report;
