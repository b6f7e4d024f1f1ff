//! What unbroken searches print.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, published_bfile, reference};

fn first_fields(csv: &str) -> Vec<&str> {
    csv.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect()
}

#[test]
fn rows_are_those_of_the_reference_on_any_number_of_threads() {
    let rows: String = reference(1100).iter().map(|row| row.join(",") + ",\n").collect();
    let expected = format!("number,fate,lifespan,period,population,census,note\n{rows}");
    for threads in [1, 5] {
        assert!(Folder::new().run(&format!("sweep 1100 --format csv --threads {threads}")) == expected);
    }
}

#[test]
fn bounds_reach_ten_to_the_nineteenth() {
    let csv = Folder::new().run("sweep 9_999_999_999_999_999_999 1e19 --format csv");
    assert_eq!(first_fields(&csv), ["9999999999999999999", "10000000000000000000"]);
}

#[test]
fn filters_keep_the_right_rows() {
    let (folder, rows) = (Folder::new(), reference(300));
    let check = |filter: &str, keeps: &mut dyn FnMut(&str, u64, &str) -> bool| {
        let kept = rows.iter().filter(|row| keeps(row[1], row[2].parse().unwrap(), row[5]));
        let expected: Vec<_> = kept.map(|row| row[0]).collect();
        assert!(expected.len() > 1, "{filter}");
        assert_eq!(first_fields(&folder.run(&format!("sweep 300 --format csv {filter}"))), expected, "{filter}");
    };
    check("--fate still,dies", &mut |fate, _, _| fate == "still" || fate == "dies");
    check("--min-lifespan 173", &mut |_, lifespan, _| lifespan >= 173);
    check("--contains Loaf --contains xs4_33", &mut |_, _, left| {
        left.contains("xs7_2596:") && left.contains("xs4_33:")
    });
    for (filter, any_fate) in [("--records lifespan", true), ("--records lifespan --fate dies", false)] {
        let mut best = 0;
        check(filter, &mut |fate, lifespan, _| {
            let is_record = (any_fate || fate == "dies") && lifespan > best;
            best = if is_record { lifespan } else { best };
            is_record
        });
    }
    let text = folder.run("sweep 70 70 --contains block");
    assert_eq!(text, "70         still, lifespan 13, period 1, population 4: 1 block (xs4_33)\n");
}

#[test]
fn the_summary_adds_up_the_reference() {
    let (folder, rows) = (Folder::new(), reference(1100));
    let summary: Value = serde_json::from_str(&folder.run("sweep 1100 --summary --format json")).unwrap();
    for fate in ["dies", "still", "oscillates", "escapes", "grows", "undecided"] {
        assert_eq!(summary["fates"][fate], rows.iter().filter(|row| row[1] == fate).count(), "{fate}");
    }
    let mut objects = BTreeMap::new();
    for row in &rows {
        for (code, count) in row[5].split(' ').filter_map(|item| item.split_once(':')) {
            objects.entry(code).or_insert((row[0], 0)).1 += count.parse::<u64>().unwrap();
        }
    }
    let found = summary["objects"].as_array().unwrap().iter().map(|object| {
        (object["code"].as_str().unwrap(), (object["first"].as_str().unwrap(), object["count"].as_u64().unwrap()))
    });
    assert_eq!(found.collect::<BTreeMap<_, _>>(), objects);
    let record = summary["longest_dying"].as_array().unwrap().last().unwrap();
    assert_eq!(record, &json!({ "number": "1048", "lifespan": 201 }));
    let bins = summary["lifespans"].as_array().unwrap().iter();
    assert_eq!(bins.map(|bin| bin["count"].as_u64().unwrap()).sum::<u64>(), 1101);

    assert!(folder.run("sweep 245").contains("Longest to die: 199, with 65 generations"));
    assert!(folder.run("sweep 245 --summary --format csv").contains("\nlongest_dying,,,199,65,,\n"));
}

#[test]
fn the_summary_names_a_grower() {
    let text = Folder::new().run("sweep 154298 154300");
    assert!(text.contains("Growers\n  154299  block-laying switch engine"), "{text}");
}

#[test]
fn dying_gives_the_published_sequence() {
    let folder = Folder::new();
    folder.run("dying --first 111 -o b126803.txt");
    assert_eq!(folder.read("b126803.txt"), published_bfile());
    assert_eq!(folder.files().len(), 1);
    assert_eq!(folder.run("dying 10 14"), "10\n11\n14\n");
    assert_eq!(folder.run("dying 300 --format json"), folder.run("sweep 300 --format json --fate dies"));
    assert_eq!(folder.run("dying 300 --format bfile"), folder.run("sweep 300 --format bfile --fate dies"));

    let below_100 = reference(99).iter().filter(|row| row[1] == "dies").count();
    let expected = format!("below,count\n10,1\n100,{below_100}\n1000,111\n");
    assert_eq!(folder.run("dying 999 --count --format csv"), expected);
}

#[test]
fn smallest_agrees_with_hickerson_and_with_the_full_sweep() {
    let folder = Folder::new();
    let table = folder.run("smallest 1000 --format csv --keep quick.part");
    assert!(table.starts_with("name,number,lifespan,census,hickerson\npulsar,0,"));
    assert!(table.contains("\nblinker,29,61,xp2_7:1,29\n"));
    for entry in ["traffic light,1,", "boat,24,", "honey farm,78,", "glider,90,", "barge,243,", "mango,857,"] {
        assert!(table.contains(&format!("\n{entry}")), "{entry} in {table}");
    }
    folder.run("sweep 1000 -o full.part");
    assert_eq!(folder.run("merge full.part --smallest --format csv"), table);
    assert_eq!(folder.run("merge quick.part --count"), folder.run("dying 1000 --count"));

    assert!(folder.run("smallest 154299 154299").contains("infinite growth  154299"));
    assert!(folder.run("smallest 100 --font fixed --format csv").lines().skip(1).all(|line| line.ends_with(',')));
}

#[test]
fn pages_are_written_by_extension() {
    let folder = Folder::new();
    for command in ["sweep", "smallest"] {
        folder.run(&format!("{command} 100 -o page.html"));
        let page = folder.read("page.html");
        assert!(page.to_lowercase().starts_with("<!doctype html") && page.contains("xs4_33"), "{command}");
    }
}

#[test]
fn an_undecided_number_is_named() {
    // 1048 takes 201 generations to die, so no shortcut can dismiss it.
    let (folder, limit) = (Folder::new(), "--max-generations 100");
    for command in ["dying", "dying --count", "smallest", "sweep --contains pulsar"] {
        let (_, messages) = folder.exits(1, &format!("{command} 1040 1050 {limit}"));
        assert!(messages.lines().any(|line| line.starts_with("1048 is undecided: ")), "{messages}");
    }
    assert!(folder.run(&format!("sweep 1048 1048 --format csv {limit}")).contains("1048,undecided,"));
    assert!(folder.run(&format!("sweep 1048 1048 {limit}")).contains("Undecided\n  1048"));
    let [one, many] = [1, 6].map(|threads| folder.exits(1, &format!("smallest 300 {limit} --threads {threads}")));
    assert_eq!(one, many);
}

#[test]
fn a_bfile_ends_before_an_undecided_number() {
    // The first number to outlive this limit is 142.
    let (folder, limit) = (Folder::new(), "--max-generations 1500");
    let (bfile, messages) = folder.exits(1, &format!("sweep 1e18 --fate dies,still --format bfile {limit}"));
    assert!(messages.starts_with("142 is undecided: ") && messages.lines().count() == 2, "{messages}");
    assert_eq!(bfile, folder.run("sweep 141 --fate dies,still --format bfile"));
    assert_eq!(folder.run(&format!("dying --first 3 {limit}")), "8\n10\n11\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("sweep 1e18 --format csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 500]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let folder = Folder::new();
    for (line, words) in [
        ("sweep 20 10", "FROM, 20, is above TO, 10"),
        ("sweep", "TO is missing"),
        ("sweep 1 2 3", "3 is a third bound"),
        ("sweep 1.1e19", "above 10^19"),
        ("sweep 1e18 --contains blok", "blok"),
        ("sweep 1e18 --fate dies -o rows.html", "html is for a summary"),
        ("sweep 1e18 --summary --format bfile", "a b-file is a list"),
        ("sweep 1e18 -o missing/rows.csv", "cannot write"),
        ("sweep 1e18 -o rows.csv --keep rows.part", "--keep goes with"),
        ("smallest 1e18 --keep missing/table.part", "cannot write"),
        ("dying 5 1e18 -o b126803.txt", "FROM must be 0, not 5"),
        ("sweep 1e18 --shard 1/2 -o x.html", "writes a part for `merge`, not html; name it \"x.part\""),
        ("sweep 1e18 --shard 1/2 -o x.csv", "not csv; name it \"x.part\" and give --format"),
        ("dying 1e18 --shard 1/2 -o b126803.txt", "not bfile"),
        ("dying 200 --rule B3/S23:T10,6", "200: the pattern needs a board of 11x5, and this one is 10x6"),
        ("smallest 99 --rule B3/S23:T20,20", "objects are counted only on the plane"),
        ("dying --first 0", "at least 1"),
        ("dying --first 5 --shard 1/2", "--first cannot go with"),
    ] {
        folder.refuses(line, words);
    }
}

#[test]
fn an_object_keeps_its_name_in_a_rule_where_it_is_the_same() {
    assert!(Folder::new().run("sweep 10 --rule HighLife").contains("blinker (xp2_7)"));
}

#[test]
fn a_value_that_does_not_parse_is_quoted() {
    for (line, words) in [
        ("sweep 12a", "'12a' is not a whole number"),
        ("sweep 1e18 --shard 0/4", "'0/4' is not a shard"),
        ("smallest 1e18 --checkpoint-every soon", "'soon' is not a number of seconds"),
    ] {
        assert!(Folder::new().exits(2, line).1.contains(words), "{line}");
    }
}
