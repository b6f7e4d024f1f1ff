//! The colours, and which of them each cell gets.

/// An index into [`PALETTE`]. Where shapes overlap, the higher index is on top.
pub(super) type Colour = u8;

pub(super) const BACKGROUND: Colour = 0;
pub(super) const FOOTER: Colour = 1;
pub(super) const PLOT_AREA: Colour = 2;
pub(super) const LABEL: Colour = 3;
pub(super) const FIGURE: Colour = 4;
const FIRST_TRAIL: Colour = 5;
const TRAILS: u8 = 3;
const FIRST_AGE: Colour = 8;
const FIRST_DENSITY: Colour = 14;
const DENSITIES: u8 = 6;
pub(super) const LIVE: Colour = FIRST_AGE + 1;
/// In a frame of an animation, a pixel that is as it was.
pub(super) const UNCHANGED: Colour = 20;

#[rustfmt::skip]
pub(super) const PALETTE: [u32; 21] = [
    0x0b0e1a, 0x141a2e, 0x3a3440, 0x7783a8, 0xe8ecf8,
    // Trails, from the freshest.
    0x5a2648, 0x381c3e, 0x1f152e,
    // Ages 1, 2, 3 to 4, 5 to 8, 9 to 16, and older.
    0xfff4c2, 0xffcb57, 0xff9450, 0xfb6490, 0xb383ff, 0x4cc9f0,
    // Densities, from the thinnest.
    0x5f7fe0, 0xa678f0, 0xfb6490, 0xff9450, 0xffcb57, 0xfff4c2,
    0x000000,
];

/// The age from which a cell's colour stays the same.
pub(super) const OLD_AGE: u8 = 17;

/// The palette as red, green and blue bytes.
pub(super) fn palette_bytes() -> Vec<u8> {
    PALETTE.iter().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect()
}

/// What is remembered of a cell: for how many looks it has lived or, if negative, for how many more its trail shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Age(i8);

impl Age {
    pub fn next(self, alive: bool) -> Self {
        Self(match (alive, self.0) {
            (true, age) => (age.max(0) + 1).min(OLD_AGE as i8),
            (false, 1..) => -(TRAILS as i8),
            (false, trail) => (trail + 1).min(0),
        })
    }

    pub fn colour(self, with_trail: bool) -> Colour {
        match self.0 {
            1.. => FIRST_AGE + self.0.unsigned_abs().next_power_of_two().ilog2() as u8,
            ..=-1 if with_trail => FIRST_TRAIL + TRAILS - self.0.unsigned_abs(),
            _ => BACKGROUND,
        }
    }
}

/// The colour of a block of many cells, in a picture whose fullest block has `highest`. One cell is enough to show.
pub(super) fn density_colour(density: f32, highest: f32) -> Colour {
    if density == 0.0 {
        return BACKGROUND;
    }
    FIRST_DENSITY + (((density / highest).sqrt() * f32::from(DENSITIES)) as u8).min(DENSITIES - 1)
}
