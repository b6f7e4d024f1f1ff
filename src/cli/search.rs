//! What `sweep`, `dying` and `smallest` share.
