//! A vector seen as twice as many lanes of half the width.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Vector, bit_operators};

/// Rows of 32 cells.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Halves<V>(pub V);

/// `half` in both halves of a word.
pub(super) const fn doubled(half: u32) -> u64 {
    half as u64 * 0x1_0000_0001
}

bit_operators!([V: Vector] Halves<V>, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<V: Vector> Lanes for Halves<V> {
    const WIDTH: u32 = 32;
    const MANY_REGISTERS: bool = V::MANY_REGISTERS;
    const HAS_TERNARY: bool = V::HAS_TERNARY;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(V::splat(doubled(word as u32)))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.shift_halves_left(bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.shift_halves_right(bits))
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self(self.0.rotate_halves_down())
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        Self(self.0.rotate_halves_up())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.any()
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(V::ternary::<TABLE>(a.0, b.0, c.0))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(self.0.select(set.0, clear.0))
    }
}
