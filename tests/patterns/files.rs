//! Pattern files as people bring them.

use std::io::Read;

use digitlife::engine::{Backend, Board};
use digitlife::pattern::{Content, FileError, Format, Pattern, PatternFile, Rule, limits};

use crate::{GLIDER, cells, gzip, read, rule};

fn refusal(text: &str) -> String {
    PatternFile::parse(text, None).expect_err(text).to_string()
}

/// A macrocell in which every cell of a square 2^level wide lives.
fn full_square(level: u32) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

#[test]
fn a_count_before_a_row_end_skips_rows() {
    assert_eq!(read("o3$o!"), cells(&[(0, 0), (0, 3)]));
}

#[test]
fn a_glider_is_read_however_it_was_saved() {
    let glider = cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for text in [
        GLIDER,
        "bo$2bo$3o",
        "x=3,y=3,rule=B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o!",
        "\u{feff}x = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n",
        "#C old Macintosh\rx = 3, y = 3\rbo$2bo$3o!\r",
        "  #N Glider\n  x = 3, y = 3, rule = B3/S23\n  bo$2bo$\n  3o!",
        "x\u{a0}=\u{a0}3, y = 3\nbo$2\nbo$3\no!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbo$\n#C in between\n2bo$3o!",
        "#C This was found by\nbob!\nx = 3, y = 3\nbo$2bo$3o!",
        "#C Compare\n2o$2o!\nx = 3, y = 3\nbo$2bo$3o!",
        "#C It crosses\nx = 5 soon\nx = 3, y = 3\nbo$2bo$3o!",
        "Hello! Look at this:\n\nx = 3, y = 3\nbo$2bo$3o!",
        "bo$2bo$3o! Best wishes, 3o",
        "bo$2bo$3o!\nx = 2, y = 2, rule = B2/S\n2o$2o!",
        "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2, rule = B2/S\n2o$2o!",
        "!Name: Glider\n!x = 3, y = 3\n.O\n..O\nOOO\n",
        ".o.\n..o\nooo",
        ".*. \n..*\t\n***",
        "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2",
        "1 0\n2\t1\n0 2\n1 2\n2 2",
        "xq4_456",
    ] {
        let expected = PatternFile { content: Content::Cells(glider.clone()), rule: Rule::LIFE };
        assert_eq!(PatternFile::parse(text, None).expect(text), expected, "{text:?}");
    }
}

#[test]
fn a_count_may_be_split_across_lines() {
    assert_eq!(read("x = 13, y = 1\n1\n2bo!"), cells(&[(12, 0)]));
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    let file = PatternFile::read(&b"#O Andr\xe9\nx = 3, y = 3\nbo$2bo$3o!"[..], None).unwrap();
    assert_eq!(file.content, Content::Cells(read(GLIDER)));
}

#[test]
fn memory_follows_the_cells_and_not_the_box() {
    assert_eq!(read("o5000bo!"), cells(&[(0, 0), (5001, 0)]));
    let sparse = read("x = 200000, y = 200000\no199999$199999bo!");
    assert_eq!(sparse, cells(&[(0, 0), (199_999, 199_999)]));
    assert!(Format::Macrocell.write(&sparse, Rule::LIFE, "").unwrap().len() < 1000);
    assert!(matches!(Format::Plaintext.write(&sparse, Rule::LIFE, ""), Err(FileError::TooLong)));
}

#[test]
fn the_life_formats_keep_coordinates_and_rule() {
    assert_eq!(read("#Life 1.06\n7 -2\n8 -2\n9 -2"), cells(&[(7, -2), (8, -2), (9, -2)]));
    let file = PatternFile::parse("#Life 1.05\n#D Ragged\n#R 23/36\n#P\n*\n..*\n#P -5 7\n.\n**", None).unwrap();
    assert_eq!(file.content, Content::Cells(cells(&[(0, 0), (2, 1), (-5, 8), (-4, 8)])));
    assert_eq!(file.rule, rule("HighLife"));
}

#[test]
fn a_blank_line_in_plaintext_is_an_empty_row() {
    assert_eq!(read("!Name: two\nO\n\n.O\n"), cells(&[(0, 0), (1, 2)]));
}

#[test]
fn a_macrocell_has_gollys_coordinates() {
    assert_eq!(read("[M2] (golly 2.0)\n#R B3/S23\n*$.*$\n4 0 0 0 1\n"), cells(&[(0, 1), (1, 2)]));
}

#[test]
fn a_huge_macrocell_is_never_expanded() {
    let Content::Tree(tree) = PatternFile::parse(&full_square(20), None).unwrap().content else { panic!("expanded") };
    assert_eq!(tree.population(), 1 << 40);
    assert!(matches!(tree.to_pattern(), Err(FileError::TooManyCells)));
    assert!(refusal(&full_square(40)).contains("2^63 live cells"));
}

#[test]
fn gzip_is_told_by_content() {
    let file = PatternFile::read(&gzip(GLIDER.as_bytes())[..], None).unwrap();
    assert_eq!(file, PatternFile::read(GLIDER.as_bytes(), None).unwrap());
    let packed = gzip(GLIDER.as_bytes());
    assert!(matches!(PatternFile::read(&packed[..packed.len() - 9], None), Err(FileError::Io(_))));
}

#[test]
fn sizes_beyond_the_limits_are_refused() {
    let bomb = gzip(&[b' '; 1 << 20]).repeat(1000);
    assert!(matches!(PatternFile::read(&bomb[..], None), Err(FileError::TooLong)));
    assert!(matches!(PatternFile::read(GLIDER.as_bytes().chain(std::io::repeat(b' ')), None), Err(FileError::TooLong)));
    assert!(refusal(&format!("{}o!", limits::CELLS + 1)).contains("more than 30000000 live cells"));
    assert_eq!(read(&format!("{}bo!", limits::COORDINATE)), cells(&[(limits::COORDINATE, 0)]));
    for text in ["1000000000000001bo!", "99999999999999999999999999$o!", "#Life 1.06\n-9223372036854775808 0"] {
        assert!(refusal(text).contains("from the origin"), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        ("", "it is empty"),
        ("#C nothing", "every line starts with #"),
        ("x = 3, y = 3\nbo$2bo$\n3B!", "line 3: expected two-state RLE (counts, b, o, $ and !), found 'B!'"),
        ("bo$2bo$3", "cut short"),
        ("x = 1, y = 1, rule = WireWorld\nC!", "rule 'WireWorld': not a two-state B/S rule"),
        ("!Name\n.O.\nO O O", "line 3: expected a row of cells"),
        ("#Life 1.06\n1 2\n3", "line 3: expected a position"),
        ("[M2]\n*$\n4 1 0 0 2", "line 3: a node refers to one that does not come before it"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: a child is of the wrong size"),
        ("[M2]\n*********$", "line 2: expected a leaf"),
        ("[M2]\n*$\n4 1 0 0 0\n.*$", "cut short"),
        ("[M2]\n1 0 0 0 2", "multi-state"),
        ("#MCell 4.00\n#L o", "MCell"),
        ("xs5_33", "promises 5 cells and spells 4"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "only xs, xp and xq"),
        ("x = 9, y = 1, rule = B3/S23:T8,6\n9o!", "needs a board of 9x1, and this one is 8x6"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
    assert!(PatternFile::read(&b"PK\x03\x04\x14\0"[..], None).unwrap_err().to_string().contains("archive"));
}

#[test]
fn a_rule_that_is_asked_for_replaces_one_that_cannot_be_run() {
    let file = PatternFile::parse("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!", Some(Rule::LIFE)).unwrap();
    assert_eq!(file.content, Content::Cells(read(GLIDER)));
}

#[test]
fn cells_go_on_a_board_where_golly_puts_them() {
    assert_eq!(read("x = 4, y = 4, rule = B3/S23:P8,6\no!"), cells(&[(-2, -2)]));
    assert_eq!(read("#CXRLE Pos=3,-3 Gen=9\nx = 1, y = 1, rule = B3/S23:P8,6\no!"), cells(&[(3, -3)]));
    let bare = PatternFile::parse("3o!", Some(rule(":P8,6"))).unwrap();
    assert_eq!(bare.content, Content::Cells(cells(&[(-1, 0), (0, 0), (1, 0)])));
}

#[test]
fn apgcodes_spell_strips_and_gaps() {
    assert_eq!(Pattern::from_apgcode("xs4_33").unwrap(), read("2o$2o!"));
    assert_eq!(Pattern::from_apgcode("xp2_1w1x1y01yz1zzg").unwrap(), read("o2bo3bo4bo39bo14$o!"));
}

#[test]
fn built_in_patterns_behave_as_published() {
    let cycle = |name| {
        let pattern = Pattern::built_in(name).expect(name);
        let cycle = Board::new(&pattern, rule(":T64,64"), Backend::default()).unwrap().cycle(1000).unwrap();
        (cycle.lifespan, cycle.period, cycle.population)
    };
    for (name, period, population) in [
        ("block", 1, 4),
        ("Beehive", 1, 6),
        ("blinker", 2, 3),
        ("toad", 2, 6),
        ("beacon", 2, 6),
        ("pulsar", 3, 48),
        ("pentadecathlon", 15, 12),
        ("glider", 4 * 64, 5),
        ("lwss", 2 * 64, 9),
    ] {
        assert_eq!(cycle(name), (0, period, population), "{name}");
    }
    assert_eq!(cycle("die hard"), (130, 1, 0));
    for (name, generation, population) in [("gosper-glider-gun", 300, 36 + 50), ("rpentomino", 1103, 116)] {
        let mut board = Board::new(&Pattern::built_in(name).unwrap(), rule(":P600,600"), Backend::default()).unwrap();
        board.advance(generation);
        assert_eq!(board.population(), population, "{name}");
    }
    assert_eq!(Pattern::built_in_names().filter_map(Pattern::built_in).count(), 13);
}
