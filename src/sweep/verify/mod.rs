//! Published claims, as data, and their recomputation.
//!
//! ```
//! use digitlife::sweep::verify::{Claims, Verdict, Verifier};
//!
//! let claims: Claims = "version: 1\nclaim: 1048 is slow to die\nnumbers: 1048\nlifespan: 201".parse()?;
//! let report = Verifier::default().verify(&claims, &claims.all()[0])?;
//! assert_eq!(report.findings[0].verdict, Verdict::Holds);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod fields;
mod judge;
mod reader;
mod sighting;
mod subject;
mod values;
mod verifier;

pub use claim::{Claim, Claims};
pub use fields::ClaimsError;
pub use verifier::{Finding, Report, Verdict, Verifier};
