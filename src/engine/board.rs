//! Bounded boards, wrapped or walled.
