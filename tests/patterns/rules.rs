//! Rules as people write them.

use digitlife::pattern::{Rule, Topology};

use crate::rule;

#[test]
fn every_spelling_gives_the_same_rule() {
    for (written, spellings) in [
        ("B3/S23", &["B3/S23", "b3s23", "23/3", "S23/B3", "B33/S32", "Life", " B3 / S23 ", "conway's life"][..]),
        ("B36/S23", &["HighLife", "high life", "23/36"]),
        ("B2/S", &["B2/S", "B2", "/2", "Seeds"]),
        ("B3/S12345", &["maze"]),
        ("B3/S23:T8,6", &["b3/s23:t8,6", "Life:T8,6", ":T8x6"]),
        ("B0/S:P4,4", &["B0:P4"]),
    ] {
        for spelling in spellings {
            assert_eq!(rule(spelling).to_string(), written);
        }
    }
    assert_eq!(rule("Life"), Rule::LIFE);
    assert_eq!(rule("23/36:T9,9").name(), Some("HighLife"));
}

#[test]
fn other_kinds_of_rule_are_refused_by_name() {
    for (text, reason) in [
        ("B0/S", "B0 would fill the infinite plane"),
        ("B9/S23", "only 8 neighbours"),
        ("23/3/2", "Generations"),
        ("B3/S23/C4", "Generations"),
        ("B3/S23V", "von Neumann"),
        ("B2/S34H", "hexagonal"),
        ("B3/S2-i34q", "non-totalistic"),
        ("B3/S23:K8*,6", "Klein bottle"),
        ("B3/S23:C8,6", "cross-surface"),
        ("B3/S23:S8", "sphere"),
        ("B3/S23:T8+1,6", "shifted"),
        ("B3/S23:T0,6", "infinite strip or tube"),
        ("B3/S23:T1000001,1", "at most 1000000 cells a side"),
        ("B3/S23:P20000,20001", "400000000 in all"),
        ("B3/S23:", "write a board as"),
        ("BriansBrain", "not a two-state B/S rule"),
        ("23", "not a two-state B/S rule"),
        ("", "not a two-state B/S rule"),
    ] {
        let message = text.parse::<Rule>().expect_err(text).to_string();
        assert!(message.contains(reason) && message.contains(text), "{message}");
    }
}

#[test]
fn b0_cannot_be_taken_off_its_board() {
    assert!(rule("B0/S:T4,4").with_topology(Topology::Plane).is_err());
}
