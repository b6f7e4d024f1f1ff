//! What is written is read back.

use digitlife::pattern::{Cell, Format, Matrix, Pattern, PatternFile, Rule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{gzip, read, rule};

/// Cells within `reach` of a point that is within `reach` of the origin.
fn patterns(reach: i64) -> impl Strategy<Value = Pattern> {
    let position = move || (-reach..=reach, -reach..=reach);
    (position(), prop::collection::vec(position(), 0..200))
        .prop_map(|((right, down), cells)| cells.into_iter().map(|(x, y)| Cell::new(x + right, y + down)).collect())
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = |least| prop::sample::subsequence(Vec::from_iter(least..='8'), 0..8).prop_map(String::from_iter);
    let board = prop::sample::select(&["", ":T101,100", ":P100,101"][..]);
    (counts('1'), counts('0'), board)
        .prop_map(|(births, survivals, board)| rule(&format!("B{births}/S{survivals}{board}")))
}

fn comments() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["", "154299", "two\nx = 1, y = 1\ro!", "Rule: B2/S"][..])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rules_are_kept(rule in rules()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn every_format_keeps_cells_and_rule(pattern in patterns(12), rule in rules(), comment in comments()) {
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let text = format.write(&pattern, rule, comment).unwrap();
            let file = PatternFile::read(&gzip(text.as_bytes())[..], None).unwrap();
            prop_assert_eq!(file.rule, rule);
            let back = file.content.into_pattern().unwrap();
            match format {
                Format::Plaintext => prop_assert_eq!(back.normalized(), pattern.normalized()),
                _ => prop_assert_eq!(&back, &pattern),
            }
        }
    }

    #[test]
    fn far_cells_are_kept(pattern in patterns(400_000_000_000_000)) {
        let text = pattern.to_rle(Rule::LIFE, "");
        prop_assert!(text.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(&read(&text), &pattern);
        prop_assert_eq!(read(&Format::Macrocell.write(&pattern, Rule::LIFE, "").unwrap()), pattern);
    }

    #[test]
    fn the_life_formats_keep_cells(pattern in patterns(1000)) {
        let lines = |line: fn(&Cell) -> String| pattern.cells().iter().map(line).collect::<String>();
        prop_assert_eq!(&read(&format!("#Life 1.06\n{}", lines(|cell| format!("{} {}\n", cell.x, cell.y)))), &pattern);
        let blocks = lines(|cell| format!("#P {} {}\n.\n..*\n", cell.x - 2, cell.y - 1));
        prop_assert_eq!(read(&format!("#Life 1.05\n{blocks}")), pattern);
    }

    #[test]
    fn apgcodes_keep_cells(pattern in patterns(8)) {
        let pattern = pattern.normalized();
        let column = |x, strip: i64| (0..5).map(|y| u32::from(pattern.contains(Cell::new(x, 5 * strip + y))) << y).sum();
        let strip = |strip| (0..17).flat_map(|x| char::from_digit(column(x, strip), 32)).collect::<String>();
        let code = (0..4).map(strip).collect::<Vec<_>>().join("z").replace("00000", "y1").replace("000", "x").replace("00", "w");
        prop_assert_eq!(Pattern::from_apgcode(&format!("xs{}_{code}", pattern.population())), Ok(pattern));
    }

    #[test]
    fn matrices_keep_cells(pattern in patterns(3), width in 7..12_u32, height in 7..12_u32) {
        let matrix = Matrix { width, height, pattern: pattern.normalized() };
        let row = |y| (0..width.into()).map(|x| u8::from(matrix.pattern.contains(Cell::new(x, y)))).collect();
        let rows: Vec<Vec<u8>> = (0..height.into()).map(row).collect();
        let joined = |within: &str, between: &str| {
            let row = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(within);
            rows.iter().map(row).collect::<Vec<_>>().join(between)
        };
        for text in [format!("{rows:?}"), format!("{rows:#?}"), joined("", " "), joined("", "\n"), joined(";", "\r\n")] {
            prop_assert_eq!(&text.parse::<Matrix>().unwrap(), &matrix);
        }
    }
}
