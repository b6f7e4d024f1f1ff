//! Eight rows a vector, on AVX-512 as Ice Lake and Zen 4 have it.
//!
//! SAFETY, for every block here: each only calls intrinsics on values, and `Avx512` is used only after `detected`.

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Vector, bit_operators};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

pub(super) fn detected() -> bool {
    super::avx2::detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn enter<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

bit_operators!([] Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Lanes for Avx512 {
    const MANY_REGISTERS: bool = true;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self(unsafe { _mm512_alignr_epi64::<7>(self.0, self.0) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        Self(unsafe { _mm512_alignr_epi64::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self::ternary::<0xCA>(self, set, clear)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.occupied_lanes() != 0
    }
}

impl Vector for Avx512 {
    #[inline(always)]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; 8]) {
        for index in [0, 2, 4, 6] {
            let (a, b) = (square[index].0, square[index + 1].0);
            square[index] = Self(unsafe { _mm512_unpacklo_epi64(a, b) });
            square[index + 1] = Self(unsafe { _mm512_unpackhi_epi64(a, b) });
        }
        for (first, second) in [(0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)] {
            let (a, b) = (square[first].0, square[second].0);
            square[first] = Self(unsafe { _mm512_shuffle_i64x2::<0b10_00_10_00>(a, b) });
            square[second] = Self(unsafe { _mm512_shuffle_i64x2::<0b11_01_11_01>(a, b) });
        }
    }

    #[inline(always)]
    fn low_bytes(self) -> u64 {
        unsafe { _mm_cvtsi128_si64(_mm512_cvtepi64_epi8(self.0)) as u64 }
    }

    #[inline(always)]
    fn merge_lanes(self) -> u64 {
        unsafe { _mm512_reduce_or_epi64(self.0) as u64 }
    }

    #[inline(always)]
    fn shift_halves_left(self, bits: u32) -> Self {
        Self(unsafe { _mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn rotate_halves_down(self) -> Self {
        Self(unsafe { _mm512_alignr_epi32::<15>(self.0, self.0) })
    }

    #[inline(always)]
    fn rotate_halves_up(self) -> Self {
        Self(unsafe { _mm512_alignr_epi32::<1>(self.0, self.0) })
    }
}
