//! The fast path beside the general classifier, which shares none of its shortcuts.

use super::{Quick, Verdict, for_settings};
use crate::engine::Backend;
use crate::fate::{Classifier, Interest, Outcome, Settings};
use crate::glyph::Font;
use crate::pattern::Pattern;

const INTERESTS: [Interest; 6] = [
    Interest::Dying,
    Interest::Lone { glider: false, growth: false },
    Interest::Lone { glider: true, growth: false },
    Interest::Lone { glider: false, growth: true },
    Interest::Lone { glider: true, growth: true },
    Interest::Few { objects: 3 },
];

/// Checks each drawing on every back end, and that the fast path itself answers for nearly all.
fn compare(drawings: &[Vec<u32>]) {
    let mut general = Classifier::new(Settings::default());
    let expected: Vec<Outcome> =
        drawings.iter().map(|columns| general.classify(&Pattern::from_columns(columns)).clone()).collect();
    for backend in Backend::available() {
        let mut quick: Box<dyn Quick> = for_settings(Settings { backend, ..Settings::default() }).unwrap();
        let (mut outcome, mut answered) = (Outcome::default(), 0);
        for (index, (columns, expected)) in drawings.iter().zip(&expected).enumerate() {
            for interest in [None, Some(INTERESTS[index % INTERESTS.len()])] {
                let Some(verdict) = quick.judge(columns, interest, &mut outcome) else { continue };
                let wanted = interest.is_none_or(|interest| interest.covers(expected));
                assert_eq!(
                    (verdict == Verdict::Settled).then_some(&outcome),
                    wanted.then_some(expected),
                    "{backend} {interest:?} {columns:?}"
                );
                answered += usize::from(interest.is_none());
            }
        }
        assert!(answered * 100 >= drawings.len() * 97, "{backend} answered only {answered} of {}", drawings.len());
    }
}

fn draw(font: &Font, digits: &[u8]) -> Vec<u32> {
    let mut columns = Vec::new();
    font.draw_into(digits, &mut columns);
    columns
}

#[test]
fn random_numbers_in_the_shipped_fonts() {
    let mut random = fastrand::Rng::with_seed(2007);
    let fonts = [
        Font::default(),
        Font::built_in("fixed").unwrap(),
        Font::default().with_glyphs(&["1a", "4a"]).unwrap(),
        Font::default().with_glyphs(&["4b", "7a"]).unwrap(),
    ];
    let drawing = |index: usize| {
        let length = if index.is_multiple_of(50) { random.usize(20..120) } else { random.usize(1..14) };
        let digits: Vec<u8> = (0..length).map(|_| random.u8(b'0'..=b'9')).collect();
        draw(&fonts[random.usize(..fonts.len())], &digits)
    };
    compare(&(0..1500).map(drawing).collect::<Vec<_>>());
}

/// These make ships abreast, spaceships, pulsars and formations far more often than random numbers do.
#[test]
fn symmetric_numbers() {
    let mut random = fastrand::Rng::with_seed(126803);
    let drawing = |index: usize| {
        let digits: Vec<u8> = (0..random.usize(1..9))
            .map(|_| [&b"0138"[..], b"0123456789"][index % 2])
            .map(|digits| digits[random.usize(..digits.len())])
            .collect();
        let half = draw(&Font::default(), &digits);
        if index.is_multiple_of(2) { half } else { half.iter().chain(&[0]).chain(half.iter().rev()).copied().collect() }
    };
    compare(&(0..600).map(drawing).collect::<Vec<_>>());
}

#[test]
fn gliders_abreast_with_one_cell_between_them() {
    let numbers = ["364193022", "279503022", "921293022", "550193360", "724293055", "330662802", "996944022"];
    compare(&numbers.map(|number| draw(&Font::default(), number.as_bytes())));
}

#[test]
fn random_glyphs_of_any_height() {
    let mut random = fastrand::Rng::with_seed(3);
    let drawing = |_| {
        let height = random.u32(1..=32);
        (0..random.usize(0..20)).map(|_| random.u32(..) >> (32 - height)).collect()
    };
    compare(&(0..400).map(drawing).collect::<Vec<_>>());
}
