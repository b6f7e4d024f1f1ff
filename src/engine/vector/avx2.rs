//! Four rows a vector, on AVX2.
//!
//! SAFETY, for every block here: each only calls intrinsics on values, and `Avx2` is used only after `detected`.

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Vector, bit_operators};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn enter<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

bit_operators!([] Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self(unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        Self(unsafe { _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        let empty = unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, Self::splat(0).0))) };
        empty as u32 ^ 0b1111
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; 8]) {
        for index in [0, 2] {
            let (a, b) = (square[index].0, square[index + 1].0);
            square[index] = Self(unsafe { _mm256_unpacklo_epi64(a, b) });
            square[index + 1] = Self(unsafe { _mm256_unpackhi_epi64(a, b) });
        }
        for index in [0, 1] {
            let (a, b) = (square[index].0, square[index + 2].0);
            square[index] = Self(unsafe { _mm256_permute2x128_si256::<0x20>(a, b) });
            square[index + 2] = Self(unsafe { _mm256_permute2x128_si256::<0x31>(a, b) });
        }
    }

    #[inline(always)]
    fn low_bytes(self) -> u64 {
        // Each half gathers its two low bytes where they belong in the result.
        unsafe {
            let bytes = _mm256_shuffle_epi8(
                self.0,
                _mm256_setr_epi32(0xFFFF_0800_u32 as i32, -1, -1, -1, 0x0800_FFFF, -1, -1, -1),
            );
            _mm_cvtsi128_si64(_mm_or_si128(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes))) as u64
        }
    }

    #[inline(always)]
    fn shift_halves_left(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn rotate_halves_down(self) -> Self {
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6)) })
    }

    #[inline(always)]
    fn rotate_halves_up(self) -> Self {
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0)) })
    }
}
