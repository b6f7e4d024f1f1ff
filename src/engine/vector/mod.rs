//! Vectors of 64-bit rows, and the choice of an instruction set at run time.
//!
//! All of the crate's `unsafe` code is here. The vector types are private, so other code meets one only as the type
//! parameter of a [`Kernel`], and [`Backend::run`] starts a kernel only on a processor that has the instructions.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod halves;
mod portable;

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::Pod;

pub use self::halves::Halves;
use self::halves::doubled;

/// Work that is written once and compiled for each instruction set.
pub trait Kernel {
    type Output;

    /// This, and every function or closure under it that touches a vector, must be `#[inline(always)]`: only inlined
    /// code is compiled with the back end's instructions. [`Vector::run`] starts a function of its own.
    fn run<V: Vector>(self) -> Self::Output;
}

/// A closure as a kernel, for [`outlined`].
pub struct Closure<F>(pub F);

// A closure that is called as `FnOnce` goes through a shim, which is not inlined.
impl<R, F: FnMut() -> R> Kernel for Closure<F> {
    type Output = R;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> R {
        (self.0)()
    }
}

/// Evaluates an expression in a function of its own, compiled with the instructions of a vector type.
macro_rules! outlined {
    ($vector:ty, $work:expr) => {
        <$vector>::run($crate::engine::vector::Closure(
            #[inline(always)]
            || $work,
        ))
    };
}
pub(crate) use outlined;

/// Rows of cells, one in each lane: all that the step needs. Bit 0 is the leftmost cell.
pub trait Lanes:
    Pod + Send + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The cells in a lane.
    const WIDTH: u32 = 64;

    /// Whether the registers hold a 64x64 square several times over.
    const MANY_REGISTERS: bool = false;

    /// Whether [`Self::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// `word` in every lane.
    fn splat(word: u64) -> Self;

    /// Each lane `<< bits`; zero if `bits` is `WIDTH`.
    fn shift_left(self, bits: u32) -> Self;

    /// Each lane `>> bits`; zero if `bits` is `WIDTH`.
    fn shift_right(self, bits: u32) -> Self;

    /// Lane j takes lane j - 1, and the first takes the last.
    fn rotate_down(self) -> Self;

    /// Lane j takes lane j + 1, and the last takes the first.
    fn rotate_up(self) -> Self;

    /// Whether any bit is set.
    fn any(self) -> bool;

    /// The function of three bits whose value at (a, b, c) is bit 4a + 2b + c of `TABLE`. Only with `HAS_TERNARY`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(_: Self, _: Self, _: Self) -> Self {
        unreachable!("this instruction set has no ternary logic")
    }

    /// The bits of `set` where `self` has a 1, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }

    /// Rotates the bits of each lane, by less than its width.
    #[inline(always)]
    fn turn_left(self, bits: u32) -> Self {
        if bits == 0 { self } else { self.shift_left(bits) | self.shift_right(Self::WIDTH - bits) }
    }

    #[inline(always)]
    fn turn_right(self, bits: u32) -> Self {
        self.turn_left((Self::WIDTH - bits) % Self::WIDTH)
    }

    /// A mask of all lanes, perhaps without the first or the last.
    #[inline(always)]
    fn without_lanes(first: bool, last: bool) -> Self {
        const MASKS: [u32; 20] = [0, 0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, 0, 0];
        let (lane, all) = (Self::WIDTH as usize / 32, size_of::<Self>() / 4);
        let mask = |start: usize| bytemuck::pod_read_unaligned::<Self>(bytemuck::cast_slice(&MASKS[start..][..all]));
        mask(2 - lane * usize::from(first)) & mask(18 - all + lane * usize::from(last))
    }
}

/// `LANES` rows of 64 cells each.
pub trait Vector: Lanes {
    /// A power of two, 8 at most.
    const LANES: usize = size_of::<Self>() / 8;

    /// Runs a kernel on this vector's instruction set, as a function of its own.
    fn run<K: Kernel>(kernel: K) -> K::Output;

    /// Bit j is set if lane j is not zero.
    fn occupied_lanes(self) -> u32;

    /// Swaps lane j of vector i with lane i of vector j, in the first `LANES` vectors.
    fn transpose(square: &mut [Self; 8]);

    /// `shift_left` on each half of a lane.
    #[inline(always)]
    fn shift_halves_left(self, bits: u32) -> Self {
        self.shift_left(bits) & Self::splat(doubled(u32::MAX.unbounded_shl(bits)))
    }

    /// `shift_right` on each half of a lane.
    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        self.shift_right(bits) & Self::splat(doubled(u32::MAX.unbounded_shr(bits)))
    }

    /// `rotate_down` by half a lane.
    #[inline(always)]
    fn rotate_halves_down(self) -> Self {
        self.shift_left(32) | self.rotate_down().shift_right(32)
    }

    /// `rotate_up` by half a lane.
    #[inline(always)]
    fn rotate_halves_up(self) -> Self {
        self.shift_right(32) | self.rotate_up().shift_left(32)
    }

    /// The union of the lanes.
    #[inline(always)]
    fn merge_lanes(self) -> u64 {
        self.lanes().iter().fold(0, |all, lane| all | lane)
    }

    /// The low byte of each lane, in lane order from the low byte up.
    #[inline(always)]
    fn low_bytes(self) -> u64 {
        self.lanes().iter().rev().fold(0, |bytes, lane| bytes << 8 | lane & 0xFF)
    }

    /// The lanes as words.
    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// The first `LANES` words, at any alignment.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    /// Overwrites the first `LANES` words, at any alignment.
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(self.lanes());
    }
}

/// Gives a vector type its operators, from one function of the wrapped values for each.
macro_rules! bit_operators {
    ([$($generics:tt)*] $vector:ty, $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one [$($generics)*] $vector, BitAnd, bitand, $and);
        bit_operators!(@one [$($generics)*] $vector, BitOr, bitor, $or);
        bit_operators!(@one [$($generics)*] $vector, BitXor, bitxor, $xor);

        impl<$($generics)*> std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
    (@one [$($generics:tt)*] $vector:ty, $operator:ident, $method:ident, $function:expr) => {
        impl<$($generics)*> std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "the portable functions are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector type is used only where its instructions exist.
                Self(unsafe { $function(self.0, other.0) })
            }
        }
    };
}
use bit_operators;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

/// An instruction set that this processor has: `avx512`, `avx2` or `portable`. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(InstructionSet);

/// A back end was asked for that does not exist, or that this processor lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not a back end of this processor; it has {}", available_names())]
pub struct BackendError {
    /// What was asked for.
    pub name: String,
}

fn available_names() -> String {
    Backend::available().map(|backend| backend.to_string()).collect::<Vec<_>>().join(", ")
}

impl Backend {
    /// The back ends of this processor, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            avx512::detected().then_some(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::detected().then_some(InstructionSet::Avx2),
            Some(InstructionSet::Portable),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// Runs a kernel with this back end's vectors.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => avx512::Avx512::run(kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => avx2::Avx2::run(kernel),
            InstructionSet::Portable => portable::Portable::run(kernel),
        }
    }
}

impl Default for Backend {
    /// The fastest back end of this processor.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(InstructionSet::Portable))
    }
}

impl std::str::FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let plain = name.trim().replace('-', "");
        Self::available()
            .find(|backend| backend.to_string().eq_ignore_ascii_case(&plain))
            .ok_or_else(|| BackendError { name: name.to_owned() })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            InstructionSet::Portable => "portable",
        })
    }
}
