//! Families of numbers, their laws and proofs.
