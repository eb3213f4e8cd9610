//! Swapping a matrix's rows and columns.
#![allow(unsafe_code, reason = "bounds are checked once per matrix, not per element")]

use super::{Isa, Real};

impl Isa {
    /// Writes the `rows × columns` matrix `from` into `to` with rows and columns swapped.
    pub(crate) fn transpose<T: Real, U: Real>(
        self,
        (from, from_stride): (&[T], usize),
        (to, to_stride): (&mut [U], usize),
        rows: usize,
        columns: usize,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.avx2()
            && rows >= 32 / size_of::<T>()
            && columns >= 16 / size_of::<T>()
        {
            return simd.vectorize(avx::Shuffles {
                simd,
                from: (from, from_stride),
                to: (to, to_stride),
                rows,
                columns,
            });
        }
        // Four rows at a time make each store a whole short vector.
        let whole = rows - rows % 4;
        for row in (0..whole).step_by(4) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| &from[(row + i) * from_stride..][..columns]);
            for column in 0..columns {
                let values = [a[column], b[column], c[column], d[column]].map(|v| U::of(v.into()));
                to[column * to_stride + row..][..4].copy_from_slice(&values);
            }
        }
        for row in whole..rows {
            for column in 0..columns {
                to[column * to_stride + row] = U::of(from[row * from_stride + column].into());
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;

    use pulp::x86::V3;

    use super::Real;

    /// Works in blocks that are a vector high and half a vector wide. The matrix must hold one.
    pub(super) struct Shuffles<'a, T, U> {
        pub simd: V3,
        pub from: (&'a [T], usize),
        pub to: (&'a mut [U], usize),
        pub rows: usize,
        pub columns: usize,
    }

    impl<T: Real, U: Real> pulp::NullaryFnOnce for Shuffles<'_, T, U> {
        type Output = ();

        #[inline(always)]
        fn call(self) {
            let Self { simd, from: (from, from_stride), to: (to, to_stride), rows, columns } = self;
            let (high, wide) = (32 / size_of::<T>(), 16 / size_of::<T>());
            assert!(rows >= high && columns >= wide);
            assert!((rows - 1) * from_stride + columns <= from.len());
            assert!((columns - 1) * to_stride + rows <= to.len());
            // The last blocks overlap those before them, so that no edge is left over.
            for column in (0..columns.div_ceil(wide)).map(|at| (at * wide).min(columns - wide)) {
                for row in (0..rows.div_ceil(high)).map(|at| (at * high).min(rows - high)) {
                    // SAFETY: the block lies within both matrices, whose lengths were checked.
                    unsafe {
                        let from = from.as_ptr().add(row * from_stride + column);
                        let to = to.as_mut_ptr().add(column * to_stride + row);
                        if T::SINGLE {
                            singles(simd, (from.cast(), from_stride), (to, to_stride));
                        } else {
                            doubles(simd, (from.cast(), from_stride), (to, to_stride));
                        }
                    }
                }
            }
        }
    }

    /// # Safety
    /// `from` must have 8 rows of 4 numbers, and `to` 4 rows of 8.
    #[inline(always)]
    unsafe fn singles<U: Real>(
        _: V3,
        (from, step): (*const f32, usize),
        (to, stride): (*mut U, usize),
    ) {
        // SAFETY: `V3` proves that the CPU has AVX, and the caller vouches for the bounds.
        unsafe {
            let a = _mm256_loadu2_m128(from.add(4 * step), from);
            let b = _mm256_loadu2_m128(from.add(5 * step), from.add(step));
            let c = _mm256_loadu2_m128(from.add(6 * step), from.add(2 * step));
            let d = _mm256_loadu2_m128(from.add(7 * step), from.add(3 * step));
            let low = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
            let high = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
            let lines = [
                _mm256_shuffle_ps::<0x44>(low.0, low.1),
                _mm256_shuffle_ps::<0xEE>(low.0, low.1),
                _mm256_shuffle_ps::<0x44>(high.0, high.1),
                _mm256_shuffle_ps::<0xEE>(high.0, high.1),
            ];
            for (at, line) in lines.into_iter().enumerate() {
                let to = to.add(at * stride);
                if U::SINGLE {
                    _mm256_storeu_ps(to.cast(), line);
                } else {
                    _mm256_storeu_pd(to.cast(), _mm256_cvtps_pd(_mm256_castps256_ps128(line)));
                    let upper = _mm256_extractf128_ps::<1>(line);
                    _mm256_storeu_pd(to.add(4).cast(), _mm256_cvtps_pd(upper));
                }
            }
        }
    }

    /// # Safety
    /// `from` must have 4 rows of 2 numbers, and `to` 2 rows of 4.
    #[inline(always)]
    unsafe fn doubles<U: Real>(
        _: V3,
        (from, step): (*const f64, usize),
        (to, stride): (*mut U, usize),
    ) {
        // SAFETY: `V3` proves that the CPU has AVX, and the caller vouches for the bounds.
        unsafe {
            let a = _mm256_loadu2_m128d(from.add(2 * step), from);
            let b = _mm256_loadu2_m128d(from.add(3 * step), from.add(step));
            let lines =
                [(to, _mm256_unpacklo_pd(a, b)), (to.add(stride), _mm256_unpackhi_pd(a, b))];
            for (to, line) in lines {
                if U::SINGLE {
                    _mm_storeu_ps(to.cast(), _mm256_cvtpd_ps(line));
                } else {
                    _mm256_storeu_pd(to.cast(), line);
                }
            }
        }
    }
}
