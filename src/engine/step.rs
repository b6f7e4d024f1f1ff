//! The step: one generation of a strip of cells, for every engine and instruction set.
//!
//! A strip is one lane wide and is held *interleaved* in n vectors: row i + n * j is lane j of vector i. The rows above
//! and below a vector are then whole vectors too, and only the first and the last need their lanes rotated. The top
//! and bottom rows of a strip count as neighbours.

use super::vector::Lanes;
use crate::pattern::Rule;

/// Cells, with the cells to their left and right in the same bit positions.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub left: V,
    pub centre: V,
    pub right: V,
}

/// How many of three cells side by side live, as two binary digits.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    ones: V,
    twos: V,
    /// `ones ^ twos`: the three are not all alike.
    mixed: V,
}

impl<V: Lanes> Row<V> {
    /// Cells with nothing beyond their left and right edges.
    #[inline(always)]
    pub fn alone(centre: V) -> Self {
        Self { left: centre.shift_left(1), centre, right: centre.shift_right(1) }
    }

    /// Cells between those of the strips to the west and the east.
    #[inline(always)]
    pub fn between(west: V, centre: V, east: V) -> Self {
        Self {
            left: centre.shift_left(1) | west.shift_right(V::WIDTH - 1),
            centre,
            right: centre.shift_right(1) | east.shift_left(V::WIDTH - 1),
        }
    }

    #[inline(always)]
    pub fn sum(self) -> Sum<V> {
        Sum::of(self.centre, self.left, self.right)
    }

    /// Counts these cells with the row above or below them. That row can do the same with this one at little cost, as
    /// most of the work is alike for both.
    #[inline(always)]
    pub fn beside(self, near: Sum<V>) -> HalfCounted<V> {
        let own = self.sum();
        HalfCounted {
            alive: self.centre,
            own_ones: own.ones,
            near_twos: near.twos,
            ones: own.ones ^ near.ones,
            twos: own.twos ^ near.twos,
            fours: own.twos & near.twos,
            carry: Sum::of(near.ones, self.left, self.right).twos,
        }
    }
}

impl<V: Lanes> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V, c: V) -> Self {
        if V::HAS_TERNARY {
            let (ones, twos) = (V::ternary::<0x96>(a, b, c), V::ternary::<0xE8>(a, b, c));
            Self { ones, twos, mixed: ones ^ twos }
        } else {
            let (ones, mixed) = (a ^ (b ^ c), (a ^ b) | (b ^ c));
            Self { ones, twos: ones ^ mixed, mixed }
        }
    }

    #[inline(always)]
    fn map(self, moved: impl Fn(V) -> V) -> Self {
        let (ones, twos) = (moved(self.ones), moved(self.twos));
        Self { ones, twos, mixed: ones ^ twos }
    }
}

/// Cells with their own row and one neighbouring row counted. A circuit pays only for the fields that it reads.
#[derive(Clone, Copy)]
pub struct HalfCounted<V> {
    alive: V,
    /// One digit of the sum of their own row, and one of the neighbouring row's.
    own_ones: V,
    near_twos: V,
    /// The two rows' sums, added digit by digit: the ones without their carry, and the twos with theirs.
    ones: V,
    twos: V,
    fours: V,
    /// The five neighbours number `(ones ^ alive) + 2 * (carry + near_twos)`.
    carry: V,
}

/// A rule as a circuit.
pub trait Circuit: Copy {
    /// The next state of `cells`, given the sum of the row that is not yet counted.
    fn next<V: Lanes>(self, cells: HalfCounted<V>, far: Sum<V>) -> V;
}

/// B3/S23. With the sums, a pair of rows takes 15 ternary operations or 33 binary ones.
///
/// Both circuits come from a search by simulated annealing. The ternary one is a variant of the circuit of eight
/// operations a row that the authors of the Binary Banter blog found.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<V: Lanes>(self, cells: HalfCounted<V>, far: Sum<V>) -> V {
        if V::HAS_TERNARY {
            let first = V::ternary::<0x49>(cells.ones, far.ones, cells.alive);
            let second = V::ternary::<0x38>(cells.carry, first, cells.alive);
            let third = V::ternary::<0xE6>(second, far.twos, cells.near_twos);
            return V::ternary::<0x1C>(third, second, first);
        }
        // The nine cells must number three, or four if the middle one lives.
        let mixed_ones = cells.ones | (cells.own_ones ^ far.ones);
        let wrong_parity = mixed_ones ^ (cells.twos ^ far.twos);
        let in_range = (mixed_ones | far.mixed) ^ cells.fours;
        !wrong_parity & ((cells.ones ^ far.ones) | cells.alive) & in_range
    }
}

/// Any B/S rule: counts the neighbours in binary and looks the count up.
#[derive(Clone, Copy)]
pub struct AnyRule {
    /// The next state, in all 64 bits, by neighbour count and present state.
    table: [[u64; 2]; 9],
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        let fill = |alive, count| if rule.next_state(alive, count as u32) { u64::MAX } else { 0 };
        Self { table: std::array::from_fn(|count| [fill(false, count), fill(true, count)]) }
    }
}

impl AnyRule {
    #[inline(always)]
    fn with_count<V: Lanes>(&self, count: usize, alive: V) -> V {
        alive.select(V::splat(self.table[count][1]), V::splat(self.table[count][0]))
    }

    #[inline(always)]
    fn with_four_counts<V: Lanes>(&self, least: usize, ones: V, twos: V, alive: V) -> V {
        let low = ones.select(self.with_count(least + 1, alive), self.with_count(least, alive));
        let high = ones.select(self.with_count(least + 3, alive), self.with_count(least + 2, alive));
        twos.select(high, low)
    }
}

impl Circuit for AnyRule {
    #[inline(always)]
    fn next<V: Lanes>(self, cells: HalfCounted<V>, far: Sum<V>) -> V {
        let near_ones = cells.ones ^ cells.alive;
        let (ones, low_carry) = (near_ones ^ far.ones, near_ones & far.ones);
        let high = Sum::of(cells.carry, cells.near_twos, far.twos);
        let (twos, carry) = (low_carry ^ high.ones, low_carry & high.ones);
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);
        let under_four = self.with_four_counts(0, ones, twos, cells.alive);
        let under_eight = fours.select(self.with_four_counts(4, ones, twos, cells.alive), under_four);
        eights.select(self.with_count(8, cells.alive), under_eight)
    }
}

/// Steps `STRIPS` interleaved strips of `length` vectors each, two or more, in one pass. `read` gives vector i of each,
/// and `write` takes their next generation, in order. No vector is read after it has been written.
#[inline(always)]
pub fn step_strips<V: Lanes, const STRIPS: usize>(
    circuit: impl Circuit,
    length: usize,
    read: impl Fn(usize) -> [Row<V>; STRIPS],
    mut write: impl FnMut(usize, usize, V),
) {
    // Rows are counted in pairs. The second of a pair waits for the first of the next.
    let (top, second, bottom) = (read(0), read(1), read(length - 1));
    let mut first = [top[0].sum(); STRIPS];
    let (mut above, mut waiting) = (first, [top[0].beside(first[0]); STRIPS]);
    for strip in 0..STRIPS {
        (first[strip], above[strip]) = (top[strip].sum(), second[strip].sum());
        waiting[strip] = second[strip].beside(first[strip]);
        write(strip, 0, circuit.next(top[strip].beside(above[strip]), bottom[strip].sum().map(V::rotate_down)));
    }
    let mut take_pair = std::convert::identity(
        #[inline(always)]
        |index: usize| {
            let upper = read(index);
            for strip in 0..STRIPS {
                write(strip, index - 1, circuit.next(waiting[strip], upper[strip].sum()));
            }
            let lower = read(index + 1);
            for strip in 0..STRIPS {
                write(strip, index, circuit.next(upper[strip].beside(lower[strip].sum()), above[strip]));
                (waiting[strip], above[strip]) = (lower[strip].beside(upper[strip].sum()), lower[strip].sum());
            }
        },
    );
    // Two pairs a round, so that the registers change roles without being copied.
    let mut index = 2;
    while index + 3 < length {
        take_pair(index);
        take_pair(index + 2);
        index += 4;
    }
    if index + 1 < length {
        take_pair(index);
        index += 2;
    }
    if index < length {
        let odd_one = read(index);
        for strip in 0..STRIPS {
            write(strip, index - 1, circuit.next(waiting[strip], odd_one[strip].sum()));
            waiting[strip] = odd_one[strip].beside(above[strip]);
        }
    }
    for strip in 0..STRIPS {
        write(strip, length - 1, circuit.next(waiting[strip], first[strip].map(V::rotate_up)));
    }
}

/// [`step_strips`] for one strip.
#[inline(always)]
pub fn step_strip<V: Lanes>(
    circuit: impl Circuit,
    length: usize,
    read: impl Fn(usize) -> Row<V>,
    mut write: impl FnMut(usize, V),
) {
    step_strips(
        circuit,
        length,
        #[inline(always)]
        |index| [read(index)],
        #[inline(always)]
        |_, index, next| write(index, next),
    );
}

/// Steps an interleaved strip in place, with nothing beyond its left and right edges.
#[inline(always)]
pub fn step_alone<V: Lanes>(circuit: impl Circuit, strip: &mut [V]) {
    let strip = std::cell::Cell::from_mut(strip).as_slice_of_cells();
    step_strip(
        circuit,
        strip.len(),
        #[inline(always)]
        |index| Row::alone(strip[index].get()),
        #[inline(always)]
        |index, next| strip[index].set(next),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::vector::{Kernel, Vector};
    use crate::engine::{Backend, naive};
    use crate::pattern::{Cell, Pattern};

    /// Steps 64 rows, interleaving them by transposition.
    struct StepSquare<C>(C, [u64; 64]);

    impl<C: Circuit> Kernel for StepSquare<C> {
        type Output = [u64; 64];

        #[inline(always)]
        fn run<V: Vector>(self) -> [u64; 64] {
            let Self(circuit, rows) = self;
            let length = 64 / V::LANES;
            let mut strip: Vec<V> = Vec::new();
            for start in (0..length).step_by(V::LANES) {
                let mut square = std::array::from_fn(|lane| V::load(&rows[start + lane % V::LANES * length..]));
                V::transpose(&mut square);
                strip.extend(&square[..V::LANES]);
            }
            step_alone(circuit, &mut strip);
            std::array::from_fn(|y| strip[y % length].lanes()[y / length])
        }
    }

    fn cells(rows: [u64; 64]) -> Pattern {
        (0..64 * 64)
            .map(|at| Cell::new(at % 64, at / 64))
            .filter(|cell| rows[cell.y as usize] >> cell.x & 1 == 1)
            .collect()
    }

    #[test]
    fn every_back_end_agrees_with_the_naive_stepper() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut rows = [0; 64];
            rows[1..63].fill_with(|| random.u64(..) << 2 >> 1);
            let rule = Rule::from_masks(random.u16(..512) & !1, random.u16(..512));
            for backend in Backend::available() {
                assert_eq!(cells(backend.run(StepSquare(Conway, rows))), naive::step(&cells(rows), Rule::LIFE));
                assert_eq!(cells(backend.run(StepSquare(AnyRule::from(rule), rows))), naive::step(&cells(rows), rule));
            }
        }
    }
}
