//! One face for `f32` and `f64` vectors of any width.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::v128;
use std::fmt::Debug;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

use bytemuck::Pod;
use pulp::Simd;

/// `f32` or `f64`.
pub(crate) trait Real:
    Pod
    + Debug
    + Send
    + Sync
    + PartialOrd
    + Into<f64>
    + AddAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
    const SINGLE: bool;
    type Vector<S: Simd>: Vector<Real = Self>;

    fn of(value: f64) -> Self;
    fn zero_vector<S: Simd>(simd: S) -> Self::Vector<S>;
}

/// A register of numbers. Methods that make a vector take `self` only as proof of the CPU.
pub(crate) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Real: Real;
    const LANES: usize;

    fn splat(self, value: Self::Real) -> Self;
    /// Reads the first `LANES` numbers.
    fn load(self, from: &[Self::Real]) -> Self;
    fn store(self, to: &mut [Self::Real]);
    /// `self * factor + term`, fused where the CPU can.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// `2√self + term` for positive `self`, to a few units in the last place.
    fn twice_root_plus(self, term: Self) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn if_below(self, bound: Self, then: Self, otherwise: Self) -> Self;
    /// Shifts the lowest bits of each lane into its exponent.
    fn low_bits_as_exponent(self) -> Self;
    fn sum(self) -> Self::Real;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.splat(Self::Real::of(value))
    }
}

/// 1/√x to 12 bits or more for a register of `f32`, if the CPU has an instruction for it.
#[inline(always)]
fn rough_inverse_root<S: Simd, R: Pod>(simd: S, register: R) -> Option<R> {
    #[cfg(target_arch = "x86_64")]
    {
        use pulp::x86::{V3, V4};
        let simd: &dyn std::any::Any = &simd;
        if let Some(simd) = simd.downcast_ref::<V3>() {
            let lanes: [f32; 8] = bytemuck::cast(register);
            let roots: [f32; 8] = pulp::cast(simd.avx._mm256_rsqrt_ps(pulp::cast(lanes)));
            return Some(bytemuck::cast(roots));
        }
        if let Some(simd) = simd.downcast_ref::<V4>() {
            let lanes: [f32; 16] = bytemuck::cast(register);
            let roots: [f32; 16] = pulp::cast(simd.avx512f._mm512_rsqrt14_ps(pulp::cast(lanes)));
            return Some(bytemuck::cast(roots));
        }
    }
    let _ = (simd, register);
    None
}

macro_rules! vector {
    (
        $name:ident, $real:ident, $register:ident, $bits:ident,
        operators: $($operator:ident $method:ident $call:ident),*;
        $splat:ident $mul_add:ident $negate_mul_add:ident $sqrt:ident $abs:ident $min:ident $max:ident
        $less:ident $select:ident $sum:ident $wasm_min:ident $wasm_max:ident
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S: Simd>(S, S::$register);

        /// WebAssembly's own least and greatest take eight instructions on x86. With the operands
        /// swapped, its pseudo ones are x86's single instruction.
        #[cfg(target_feature = "simd128")]
        impl<S: Simd> $name<S> {
            #[inline(always)]
            fn in_wasm(self, other: Self, choose: fn(v128, v128) -> v128) -> Self {
                let chosen = choose(bytemuck::cast(other.1), bytemuck::cast(self.1));
                Self(self.0, bytemuck::cast(chosen))
            }
        }

        impl Real for $real {
            const SINGLE: bool = size_of::<Self>() == 4;
            type Vector<S: Simd> = $name<S>;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn zero_vector<S: Simd>(simd: S) -> $name<S> {
                $name(simd, simd.$splat(0.0))
            }
        }

        $(impl<S: Simd> $operator for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$call(self.1, other.1))
            }
        })*

        impl<S: Simd> Vector for $name<S> {
            type Real = $real;
            const LANES: usize = size_of::<S::$register>() / size_of::<$real>();

            #[inline(always)]
            fn splat(self, value: $real) -> Self {
                Self(self.0, self.0.$splat(value))
            }

            #[inline(always)]
            fn load(mut self, from: &[$real]) -> Self {
                let lanes = bytemuck::cast_slice_mut(std::slice::from_mut(&mut self.1));
                lanes.copy_from_slice(&from[..Self::LANES]);
                self
            }

            #[inline(always)]
            fn store(self, to: &mut [$real]) {
                to[..Self::LANES].copy_from_slice(bytemuck::cast_slice(&[self.1]));
            }

            #[inline(always)]
            fn mul_add(self, factor: Self, term: Self) -> Self {
                Self(self.0, self.0.$mul_add(self.1, factor.1, term.1))
            }

            #[inline(always)]
            fn twice_root_plus(self, term: Self) -> Self {
                let Some(guess) = rough_inverse_root(self.0, self.1).filter(|_| $real::SINGLE) else {
                    return self.sqrt().mul_add(self.constant(2.0), term);
                };
                // One step of Newton's method takes less time than the exact instruction.
                let root = self * Self(self.0, guess);
                let factor = self.0.$negate_mul_add(root.1, guess, self.constant(3.0).1);
                root.mul_add(Self(self.0, factor), term)
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0, self.0.$sqrt(self.1))
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0, self.0.$abs(self.1))
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                cfg_select! {
                    target_feature = "simd128" => self.in_wasm(other, std::arch::wasm32::$wasm_min),
                    _ => Self(self.0, self.0.$min(self.1, other.1)),
                }
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                cfg_select! {
                    target_feature = "simd128" => self.in_wasm(other, std::arch::wasm32::$wasm_max),
                    _ => Self(self.0, self.0.$max(self.1, other.1)),
                }
            }

            #[inline(always)]
            fn if_below(self, bound: Self, then: Self, otherwise: Self) -> Self {
                Self(self.0, self.0.$select(self.0.$less(self.1, bound.1), then.1, otherwise.1))
            }

            #[inline(always)]
            fn low_bits_as_exponent(mut self) -> Self {
                for lane in bytemuck::cast_slice_mut::<_, $bits>(std::slice::from_mut(&mut self.1)) {
                    *lane <<= $real::MANTISSA_DIGITS - 1;
                }
                self
            }

            #[inline(always)]
            fn sum(self) -> $real {
                self.0.$sum(self.1)
            }
        }
    };
}

vector! {
    Singles, f32, f32s, u32,
    operators: Add add add_f32s, Sub sub sub_f32s, Mul mul mul_f32s, Div div div_f32s;
    splat_f32s mul_add_e_f32s negate_mul_add_e_f32s sqrt_f32s abs_f32s min_f32s max_f32s
    less_than_f32s select_f32s reduce_sum_f32s f32x4_pmin f32x4_pmax
}

vector! {
    Doubles, f64, f64s, u64,
    operators: Add add add_f64s, Sub sub sub_f64s, Mul mul mul_f64s, Div div div_f64s;
    splat_f64s mul_add_e_f64s negate_mul_add_e_f64s sqrt_f64s abs_f64s min_f64s max_f64s
    less_than_f64s select_f64s reduce_sum_f64s f64x2_pmin f64x2_pmax
}
