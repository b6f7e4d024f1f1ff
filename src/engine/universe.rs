//! A pattern in motion, on whichever engine suits it.
