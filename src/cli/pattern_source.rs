//! `--pattern`: a file, a built-in name or an apgcode.
