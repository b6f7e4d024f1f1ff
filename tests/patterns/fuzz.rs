//! A seeded mutation fuzzer for every parser. A short run is among the tests. For five minutes a parser, under a cap of
//! 2 GB of memory:
//!
//! ```text
//! cargo test --test patterns --no-run
//! (ulimit -v 2000000; FUZZ_SECONDS=300 cargo test --test patterns fuzz::long -- --ignored --nocapture)
//! ```
//!
//! `FUZZ_PARSER` picks one parser, and `FUZZ_SEED` other inputs. The test profile checks arithmetic for overflow.

use std::time::{Duration, Instant};

use digitlife::glyph::{Font, NumberList, Template, parse_bound};
use digitlife::pattern::{Content, Matrix, Pattern, PatternFile, Rule};
use fastrand::Rng;

use crate::gzip;

/// A parser's name, samples of its input, and a function that feeds it and says whether the input was accepted.
type Target = (&'static str, &'static [&'static str], fn(&[u8]) -> bool);

const TARGETS: [Target; 12] = [
    (
        "rle",
        &[
            "#CXRLE Pos=-3,5 Gen=2\n#C a\nb\nx = 3, y = 3, rule = B36/S23:T8,6\nbo$2bo$3o!\n",
            "#r 23/3\nx=13,y=4 12.A3$\n#C b\n2A! text",
            "bo$2bo$3o28$30b2o$30b2o!",
        ],
        pattern_file,
    ),
    ("plaintext", &["!Name: a\n!Rule: B2/S:P9,9\n.O\n\n..O\nOOO\n", " .*\r\n***"], pattern_file),
    ("life-1.05", &["#Life 1.05\n#D a\n#R 23/36\n#P -1 -1\n.*\n..*\n#P\n***\n"], pattern_file),
    ("life-1.06", &["#Life 1.06\n7 -2\n8 -2\n9 -2\n", "#R B3/S23:T9,9\n0 0\n1 1"], pattern_file),
    (
        "macrocell",
        &[
            "[M2] (golly)\n#R B3/S23\n#G 5\n$$..*$...*$.***$$$$\n********$\n4 0 1 2 1\n5 3 3 0 3\n6 4 4 4 4\n",
            "[M2]\n#R B3/S23:T40,40\n.*$\n4 1 1 1 1\n",
            "[M2]\n59 0 0 0 0\n60 1 1 0 1\n",
        ],
        pattern_file,
    ),
    ("apgcode", &["xq4_153", "xs4_33", "xp2_1w1x1y01yz1zzg", "yl144_1_16_afb5"], |bytes| {
        pattern_file(bytes);
        Pattern::from_apgcode(&String::from_utf8_lossy(bytes)).is_ok()
    }),
    ("gzip", &["x = 3, y = 3\nbo$2bo$3o!"], pattern_file),
    ("rule", &["B36/S23:T8,6", "23/3/2", "s23b0:P4", "Day & Night", "B2/S34H:K8*,6"], |bytes| {
        let rule = String::from_utf8_lossy(bytes).parse::<Rule>();
        is_accepted(rule.inspect(|rule| assert_eq!(rule.to_string().parse(), Ok(*rule))))
    }),
    ("matrix", &["[[0,0,0],\n[0,1,1],[0,1,0]]", "0000 0001 0111", "0. 1.0e+00", "# a\n0;1\r\n\"1\";1;\n"], |bytes| {
        is_accepted(Matrix::read(bytes))
    }),
    ("font", &[include_str!("../../fonts/angelini.font"), include_str!("../../fonts/alternatives.font")], |bytes| {
        let font = String::from_utf8_lossy(bytes).parse::<Font>();
        is_accepted(font.map(|font| font.draw(&"0123456789".parse().unwrap())))
    }),
    (
        "numbers",
        &["8, 10, 11\n007\n", "# b-file\n1 8\n2 10\n3 11\n", "Title\n\"Number\";fate\n;\n\"8\";dies\n1.2E+18;dies\n"],
        |bytes| is_accepted(NumberList::new(bytes).and_then(|list| list.collect::<Result<Vec<_>, _>>())),
    ),
    ("template", &["18{1}81", "1811...1181", "10^6", "1_000e3"], |bytes| {
        let text = String::from_utf8_lossy(bytes);
        is_accepted(text.parse::<Template>()) | is_accepted(parse_bound(&text))
    }),
];

/// Pieces that sit on the parsers' boundaries.
const SPLICES: [&str; 20] = [
    "\n",
    "\r",
    " ",
    "\t",
    "\"",
    "-",
    "0",
    "#",
    "!",
    "$",
    "\u{feff}",
    "\u{a0}",
    "é",
    "255",
    "4294967295",
    "4294967296",
    "1000000000000000",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
];

/// A refusal must be one line.
fn is_accepted<T>(result: Result<T, impl ToString>) -> bool {
    result.map_err(|error| assert_eq!(error.to_string().lines().count(), 1, "{}", error.to_string())).is_ok()
}

/// What is accepted must also survive being written and read again.
fn pattern_file(bytes: &[u8]) -> bool {
    is_accepted(PatternFile::read(bytes, None).inspect(|file| {
        let text = match &file.content {
            Content::Cells(pattern) if pattern.population() > 10_000 => return,
            Content::Cells(pattern) => pattern.to_rle(file.rule, ""),
            Content::Tree(tree) => {
                if tree.population() <= 10_000 {
                    is_accepted(tree.to_pattern());
                }
                tree.to_text(file.rule, "")
            }
        };
        assert_eq!(&PatternFile::parse(&text, None).unwrap(), file);
    }))
}

fn mutate(random: &mut Rng, bytes: &mut Vec<u8>, samples: &[Vec<u8>]) {
    let start = random.usize(..=bytes.len());
    let end = (start + random.usize(..4)).min(bytes.len());
    let other = &samples[random.usize(..samples.len())];
    let piece = &other[random.usize(..=other.len())..];
    let replacement = match random.u8(..16) {
        0 => return bytes.truncate(start),
        1..3 => vec![random.u8(..)],
        3..5 => vec![random.u8(b' '..=b'~')],
        5..8 => SPLICES[random.usize(..SPLICES.len())].into(),
        8..10 => Vec::new(),
        10 => bytes[start..end].repeat(random.usize(2..70)),
        _ => piece[..piece.len().min(random.usize(1..16))].to_vec(),
    };
    bytes.splice(start..end, replacement);
}

/// Feeds one parser while `go_on` allows the count of inputs, and gives how many were tried and how many accepted.
/// Some accepted inputs join the samples, so that changes pile up.
fn fuzz((name, samples, feed): Target, seed: u64, go_on: impl Fn(u64) -> bool) -> (u64, u64) {
    const MOST_SAMPLES: usize = 200;
    let pack = |sample: &&str| if name == "gzip" { gzip(sample.as_bytes()) } else { sample.as_bytes().to_vec() };
    let (originals, mut random) = (samples.len(), Rng::with_seed(seed));
    let mut samples: Vec<_> = samples.iter().map(pack).cycle().take(MOST_SAMPLES).collect();
    let (mut tried, mut accepted) = (0, 0);
    while go_on(tried) {
        let among = if random.bool() { originals } else { MOST_SAMPLES };
        let mut input = samples[random.usize(..among)].clone();
        for _ in 0..random.u8(1..5) {
            mutate(&mut random, &mut input, &samples);
        }
        let Ok(is_accepted) = std::panic::catch_unwind(|| feed(&input)) else {
            panic!("{name} fails on b\"{}\"", input.escape_ascii());
        };
        tried += 1;
        accepted += u64::from(is_accepted);
        // A run of millions of cells is within the limits, but its offspring would take up all the time.
        let has_large_count = name == "rle" && input.windows(5).any(|five| five.iter().all(u8::is_ascii_digit));
        if is_accepted && input.len() < 2000 && !has_large_count {
            samples[random.usize(originals..MOST_SAMPLES)] = input;
        }
    }
    (tried, accepted)
}

#[test]
fn short() {
    for target in TARGETS {
        let (tried, accepted) = fuzz(target, 1, |tried| tried < 2000);
        assert!(0 < accepted && accepted < tried, "{}: {accepted} of {tried} accepted", target.0);
    }
}

#[test]
#[ignore = "runs for FUZZ_SECONDS a parser"]
fn long() {
    let number = |name, default| std::env::var(name).map_or(default, |value| value.parse().expect(name));
    let chosen = std::env::var("FUZZ_PARSER").ok();
    let targets: Vec<_> =
        TARGETS.into_iter().filter(|target| chosen.as_ref().is_none_or(|name| name == target.0)).collect();
    assert!(!targets.is_empty(), "FUZZ_PARSER is one of {:?}", TARGETS.map(|target| target.0));
    for target in targets {
        let end = Instant::now() + Duration::from_secs(number("FUZZ_SECONDS", 10));
        let (tried, accepted) = fuzz(target, number("FUZZ_SEED", 2), |_| Instant::now() < end);
        println!("{}: {tried} inputs, {accepted} accepted, no panic", target.0);
    }
}
