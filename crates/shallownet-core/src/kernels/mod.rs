//! The inner loops, written once over [`Vector`] and compiled for each instruction set.
//!
//! Matrices are row-major, and a row that is read as vectors is padded to a whole number of them.

mod activate;
mod distance;
mod embedding;
mod functions;
mod prefetch;
mod product;
mod recurrence;
mod rows;
mod runs;
mod screen;
mod softmax;
#[cfg(test)]
mod tests;
mod transpose;
mod twin;
mod update;
mod vector;

pub(crate) use activate::{Activate, Dropout, Multiply};
pub(crate) use distance::{Distances, distance};
pub(crate) use embedding::{PeriodicEmbedding, PeriodicEmbeddingGradient};
pub(crate) use prefetch::{prefetch, prefetch_beyond, prefetch_ends};
pub(crate) use product::{Finish, Operand, Product, Start};
pub(crate) use recurrence::{Chain, Recurrence, Sensitivities};
pub(crate) use rows::{add_multiple, add_scaled, copy, dot, scale, size};
pub(crate) use runs::{PaddedDot, RunSums, Times};
pub(crate) use screen::{LEAD, Screen};
pub(crate) use softmax::{RowSoftmax, Softmax};
pub(crate) use update::{AdamStep, AdamUpdate, Flush, MomentumUpdate, Shrink};
pub(crate) use vector::{Real, Vector};

use std::marker::PhantomData;

use pulp::{Arch, Simd, WithSimd};

/// A browser keeps registers for itself, and with no fused multiply-add a product needs another.
const FEW_REGISTERS: bool = cfg!(target_family = "wasm");

/// Storage that starts on a cache line, so that no vector straddles two.
pub(crate) type Buffer<T> = aligned_vec::AVec<T>;

pub(crate) fn zeros<T: Real>(len: usize) -> Buffer<T> {
    let mut buffer = Buffer::with_capacity(0, len);
    buffer.resize(len, T::of(0.0));
    buffer
}

/// A loop over numbers of type `T`. `run` must be `#[inline(always)]`, as must all that it calls,
/// or it is compiled without the instruction set.
pub(crate) trait Kernel<T> {
    type Output;

    /// `zero` also proves that the CPU has the instructions behind `V`.
    fn run<V: Vector<Real = T>>(self, zero: V) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Isa {
    Native(Arch),
    /// Vectors as wide as AVX-512's, so that any machine tests that width.
    #[cfg(test)]
    Emulated512,
}

impl Isa {
    pub(crate) fn best() -> Self {
        Self::Native(Arch::new())
    }

    #[cfg(test)]
    pub(crate) fn all() -> Vec<Self> {
        vec![
            Self::Native(Arch::Scalar),
            Self::Emulated512,
            Self::best(),
            #[cfg(target_arch = "x86_64")]
            Self::Native(pulp::x86::V3::try_new().map_or(Arch::Scalar, Arch::V3)),
        ]
    }

    #[inline]
    pub(crate) fn run<T: Real, K: Kernel<T>>(self, kernel: K) -> K::Output {
        let call = Call(kernel, PhantomData);
        match self {
            // A module that is built with SIMD loads only where there is SIMD, so it needs no scalars.
            #[cfg(target_feature = "simd128")]
            Self::Native(Arch::Simd128(simd)) => call.with_simd(simd),
            #[cfg(target_feature = "simd128")]
            Self::Native(_) => unreachable!("SIMD is built in"),
            #[cfg(not(target_feature = "simd128"))]
            Self::Native(arch) => arch.dispatch(call),
            #[cfg(test)]
            Self::Emulated512 => pulp::Scalar512b.vectorize(call),
        }
    }

    /// Compiles a plain loop for this instruction set. `work` must be `#[inline(always)]`.
    #[inline]
    pub(crate) fn widened<R>(self, work: impl FnOnce() -> R) -> R {
        self.run::<f64, _>(Plain(work))
    }

    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<pulp::x86::V3> {
        match self {
            Self::Native(Arch::V3(simd)) => Some(simd),
            Self::Native(Arch::V4(simd)) => Some(*simd),
            _ => None,
        }
    }

    /// Rounds `width` up to a whole number of vectors.
    #[inline]
    pub(crate) fn padded<T: Real>(self, width: usize) -> usize {
        // Lanes are a power of two, and a division would slow a small network's every step.
        let spare = self.run::<T, _>(Lanes) - 1;
        (width + spare) & !spare
    }
}

/// Runs plain loops with this CPU's widest vectors. That holds only for what is inlined into `work`,
/// which must be `#[inline(always)]` itself.
#[inline]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    Isa::best().widened(work)
}

struct Call<K, T>(K, PhantomData<T>);

impl<T: Real, K: Kernel<T>> WithSimd for Call<K, T> {
    type Output = K::Output;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(T::zero_vector(simd))
    }
}

struct Plain<F>(F);

impl<R, F: FnOnce() -> R> Kernel<f64> for Plain<F> {
    type Output = R;

    #[inline(always)]
    fn run<V: Vector<Real = f64>>(self, _: V) -> R {
        self.0()
    }
}

struct Lanes;

impl<T> Kernel<T> for Lanes {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, _: V) -> usize {
        V::LANES
    }
}
