//! Shards, adjoining ranges, and what `merge` refuses.

use std::fs;

use crate::{Folder, published_bfile};

#[test]
fn merged_parts_give_exactly_the_unsharded_result() {
    for (search, formats) in [
        ("sweep --format csv", &["csv", "bfile"][..]),
        ("sweep --format json --records population --fate still", &["json"]),
        ("sweep --contains beehive", &["text"]),
        ("sweep --summary", &["text", "json", "html"]),
        ("dying", &["text", "csv", "bfile"]),
        ("dying --count", &["csv"]),
        ("smallest", &["text", "csv"]),
    ] {
        let folder = Folder::new();
        for index in 1..=3 {
            folder.run(&format!("{search} 250 --shard {index}/3 -o {index}.part"));
        }
        folder.run(&format!("{search} 251 280 -o next.part"));
        let parts = "2.part next.part 3.part 1.part";
        for format in formats {
            let whole =
                format!("{} 280 --format {format}", search.replace("--format csv", "").replace("--format json", ""));
            assert!(folder.run(&format!("merge {parts} --format {format}")) == folder.run(&whole), "{whole}");
        }

        folder.run(&format!("{search} 280 -o whole.part"));
        folder.run(&format!("merge {parts} -o merged.part"));
        assert!(folder.read("merged.part") == folder.read("whole.part"), "{search}");
        folder.run("merge 1.part 2.part 3.part -o longer.part");
        folder.run(&format!("{search} 280 --extend longer.part -o longer.part"));
        assert!(folder.read("longer.part") == folder.read("whole.part"), "{search}");
    }
}

#[test]
fn a_shard_is_a_part_on_standard_output_too_and_may_be_empty() {
    let folder = Folder::new();
    fs::write(folder.path("first"), folder.run("sweep 7 8 --format csv --shard 1/3")).unwrap();
    folder.run("sweep 7 8 --format csv --shard 2/3 -o 2.part");
    folder.run("sweep 7 8 --format csv --shard 3/3 -o third");
    assert_eq!(folder.run("merge first 2.part third"), folder.run("sweep 7 8 --format csv"));
}

#[test]
fn undecided_numbers_merge_as_they_would_have_been_met() {
    for (search, format) in
        [("smallest --max-generations 50", "text"), ("sweep --fate still --max-generations 1500", "bfile")]
    {
        let (folder, search) = (Folder::new(), format!("{search} 300 --format {format}"));
        for index in 1..=2 {
            let status =
                folder.command(&format!("{search} --shard {index}/2 -o {index}.part")).output().unwrap().status;
            assert!(matches!(status.code(), Some(0 | 1)));
        }
        assert_eq!(folder.exits(1, &format!("merge 1.part 2.part --format {format}")), folder.exits(1, &search));
    }
}

#[test]
fn gaps_overlaps_mixtures_and_damage_are_refused() {
    let folder = Folder::new();
    for line in [
        "dying 99 --shard 1/3 -o 1.part",
        "dying 99 --shard 2/3 -o 2.part",
        "dying 99 --shard 3/3 -o 3.part",
        "dying 99 --shard 2/2 -o half.part",
        "dying 99 -o whole.part",
        "dying 99 120 -o overlapping.part",
        "dying 110 120 -o apart.part",
        "dying 100 120 --font fixed -o font.part",
        "dying 100 120 --rule B3/S238 -o rule.part",
        "dying 100 120 --max-generations 123456 -o limit.part",
        "smallest 100 120 -o smallest.part",
        "sweep 10 --format csv -o rows.part",
        "dying 99 -o result.csv",
    ] {
        folder.run(line);
    }
    let whole = folder.read("whole.part");
    fs::write(folder.path("cut.part"), &whole[..40]).unwrap();
    fs::write(folder.path("changed.part"), whole.replacen("\n8,", "\n9,", 1)).unwrap();
    fs::write(folder.path("later.part"), whole.replacen("part 1", "part 2", 1)).unwrap();

    for (parts, words) in [
        ("1.part 3.part", "shard 2/3 is missing; run `digitlife dying 0 99 --shard 2/3`"),
        ("2.part", "shards 1,3 of 3 are missing"),
        ("whole.part apart.part", "run `digitlife dying 100 109`"),
        ("1.part 2.part 3.part 2.part", "2.part (0 99 --shard 2/3) overlaps 2.part"),
        ("1.part half.part 3.part", "overlaps"),
        ("whole.part overlapping.part", "overlaps overlapping.part (99 120)"),
        ("whole.part font.part", "font.part has other settings than whole.part (font fixed, not angelini)"),
        ("whole.part rule.part", "rule B3/S238, not B3/S23"),
        ("whole.part limit.part", "--max-generations 123456, not"),
        ("whole.part smallest.part", "`smallest`, not `dying`"),
        ("cut.part", "cut.part is unfinished or cut short"),
        ("changed.part", "changed.part is damaged"),
        ("later.part", "format version \"2\""),
        ("absent.part", "absent.part cannot be read"),
        ("result.csv", "result.csv is not a digitlife part"),
        ("apart.part --format bfile", "FROM must be 0"),
        ("whole.part --smallest", "do not hold"),
        ("rows.part --format json", "do not hold json rows"),
    ] {
        folder.refuses(&format!("merge {parts} -o result.csv"), words);
    }
    folder.refuses("dying 200 --extend whole.part --font fixed", "font angelini, not fixed");
    folder.refuses("dying 50 --extend whole.part", "does not begin 0 to 50");
}

#[test]
fn parts_of_version_1_open() {
    let folder = Folder::new().with_stored("dying-1.part").with_stored("summary-1.part").with_stored("rows-1.part");
    assert_eq!(folder.run("merge dying-1.part --format bfile"), published_bfile());
    assert_eq!(folder.run("merge summary-1.part --format json"), folder.run("sweep 100 --summary --format json"));
    assert_eq!(folder.run("merge rows-1.part"), folder.run("sweep 100 --format csv --fate dies --records lifespan"));
}
