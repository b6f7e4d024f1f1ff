//! Outcomes as rows of CSV and JSON.
