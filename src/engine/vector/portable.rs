//! Two rows a vector in plain Rust, which the compiler turns into NEON or SSE2.

use super::{Kernel, Lanes, Vector, bit_operators};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Portable([u64; 2]);

bit_operators!([] Portable,
    |a: [u64; 2], b: [u64; 2]| [a[0] & b[0], a[1] & b[1]],
    |a: [u64; 2], b: [u64; 2]| [a[0] | b[0], a[1] | b[1]],
    |a: [u64; 2], b: [u64; 2]| [a[0] ^ b[0], a[1] ^ b[1]]
);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self([self.0[0].unbounded_shl(bits), self.0[1].unbounded_shl(bits)])
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self([self.0[0].unbounded_shr(bits), self.0[1].unbounded_shr(bits)])
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        self.rotate_down()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] != 0
    }
}

impl Vector for Portable {
    #[inline(never)]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Self>()
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        u32::from(self.0[0] != 0) | u32::from(self.0[1] != 0) << 1
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; 8]) {
        (square[0].0[1], square[1].0[0]) = (square[1].0[0], square[0].0[1]);
    }
}
