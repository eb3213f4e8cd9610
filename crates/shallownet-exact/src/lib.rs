//! Proofs about single neurons: whether a plane parts two classes, and threshold logic.
//!
//! ```
//! use ndarray::array;
//! use shallownet_exact::{Verdict, separate};
//!
//! let corners = array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
//! let Verdict::Separable(and) = separate(corners.view(), &[false, false, false, true])? else {
//!     panic!("one neuron computes AND");
//! };
//! assert_eq!((and.weights, and.bias), (vec![2.0, 2.0], -3.0));
//!
//! let xor = separate(corners.view(), &[false, true, true, false])?;
//! assert!(matches!(xor, Verdict::Inseparable(witness) if witness.rows.len() == 4));
//! # Ok::<(), shallownet_exact::SeparateError>(())
//! ```

pub mod logic;
mod separability;

pub use separability::{
    MAX_RANK, Plane, SeparateError, Share, Verdict, Witness, decide, find_plane, separate,
};
