//! Swapping x and y in a block of 64x64 cells.

use crate::engine::vector::Vector;

/// Swaps x and y in 64 rows, by swapping the off-diagonal quarters of ever smaller squares.
#[inline(always)]
pub fn mirror_block<V: Vector>(rows: &mut [u64]) {
    let mut vectors = [V::splat(0); 32];
    let vectors = &mut vectors[..64 / V::LANES];
    let mut any = V::splat(0);
    for (vector, rows) in vectors.iter_mut().zip(rows[..64].chunks_exact(V::LANES)) {
        *vector = V::load(rows);
        any = any | *vector;
    }
    if !any.any() {
        return;
    }
    for level in (V::LANES.ilog2()..6).rev() {
        swap_quarters(vectors, 1 << level, (1 << level) / V::LANES);
    }
    // The rest pairs rows within a vector, which transposing the lanes puts in different vectors.
    for (vectors, rows) in vectors.chunks_exact(V::LANES).zip(rows.chunks_exact_mut(V::LANES * V::LANES)) {
        let mut square = [V::splat(0); 8];
        square[..V::LANES].copy_from_slice(vectors);
        V::transpose(&mut square);
        for level in 0..V::LANES.ilog2() {
            swap_quarters(&mut square[..V::LANES], 1 << level, 1 << level);
        }
        V::transpose(&mut square);
        for (vector, rows) in square.iter().zip(rows.chunks_exact_mut(V::LANES)) {
            vector.store(rows);
        }
    }
}

/// Swaps quarters `size` cells wide between vectors that are `apart`.
#[inline(always)]
fn swap_quarters<V: Vector>(vectors: &mut [V], size: u32, apart: usize) {
    let low_halves = V::splat(u64::MAX / ((1 << size) + 1));
    for pair in 0..vectors.len() / 2 {
        let upper = pair / apart * 2 * apart + pair % apart;
        let difference = (vectors[upper].shift_right(size) ^ vectors[upper + apart]) & low_halves;
        vectors[upper] = vectors[upper] ^ difference.shift_left(size);
        vectors[upper + apart] = vectors[upper + apart] ^ difference;
    }
}
