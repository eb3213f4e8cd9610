//! Two vectors that act as one.
//!
//! A long chain of steps, such as a polynomial, leaves the CPU waiting on each. Written over twins
//! it becomes two chains side by side, and every lane still gets the same bits.

use std::ops::{Add, Div, Mul, Sub};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Twin<V>(pub V, pub V);

/// Four vectors.
#[inline(always)]
pub(super) fn quad<V: Vector>(one: V) -> Twin<Twin<V>> {
    Twin(Twin(one, one), Twin(one, one))
}

macro_rules! both {
    ($($method:ident($($other:ident),*))*) => {
        $(#[inline(always)]
        fn $method(self, $($other: Self),*) -> Self {
            Self(self.0.$method($($other.0),*), self.1.$method($($other.1),*))
        })*
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {
        $(impl<V: Vector> $operator for Twin<V> {
            type Output = Self;
            both!($method(other));
        })*
    };
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<V: Vector> Vector for Twin<V> {
    type Real = V::Real;
    const LANES: usize = 2 * V::LANES;

    both! {
        mul_add(factor, term) twice_root_plus(term) sqrt() abs() min(other) max(other)
        if_below(bound, then, otherwise) low_bits_as_exponent()
    }

    #[inline(always)]
    fn splat(self, value: V::Real) -> Self {
        Self(self.0.splat(value), self.0.splat(value))
    }

    #[inline(always)]
    fn load(self, from: &[V::Real]) -> Self {
        Self(self.0.load(from), self.0.load(&from[V::LANES..]))
    }

    #[inline(always)]
    fn store(self, to: &mut [V::Real]) {
        self.0.store(to);
        self.1.store(&mut to[V::LANES..]);
    }

    #[inline(always)]
    fn sum(self) -> V::Real {
        (self.0 + self.1).sum()
    }
}
