//! Proofs as their files hold them, and the checker. It knows only the plain game, and nothing of any search.
//!
//! `docs/proofs.md` describes the format, and why the checker's shortcuts are sound.
//!
//! ```
//! use tengen::Color;
//! use tengen::proof::{Claim, Proof};
//!
//! let text = "tengen-proof 1\nrule renju\nsize 15\nin-a-row 5
//!     1 g8
//!     2 l8
//!     3 k8 l8:1 *:2
//!     black-wins h8i8j8/a1a2a3/b 3
//!     end";
//! let proof = Proof::read(text.as_bytes())?;
//! proof.verify()?;
//! assert_eq!(proof.claim(), Claim::Win(Color::Black));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod check;
mod format;
mod offers;
mod read;
#[cfg(test)]
pub(crate) mod tests;
mod zone;

pub(crate) use format::{Answer, NodeId, Nodes, OFFERS_VERSION, Roots, SIGNATURE, VERSION, WORK_SIGNATURE, Work};
pub use format::{Claim, Proof, Variant};
pub(crate) use read::read_work;
