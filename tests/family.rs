//! `digitlife family`: the laws that it finds, and when it calls one proved.

use assert_cmd::Command;
use digitlife::fate::{Classifier, Settings};
use digitlife::glyph::{Font, Template};
use digitlife::sweep::family::{Family, Standing};

/// A slow death on the left hides two gliders on the right, until they have far enough to fly.
const LATE_CHANGER: &str = "46144444444444441416662250{9}01176";

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.arg("family").args(arguments.split(' '));
    command
}

fn output(arguments: &str) -> String {
    String::from_utf8(command(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// The lines after the rows.
fn conclusion(arguments: &str) -> String {
    output(arguments).split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn the_published_bounded_families_are_proved() {
    for (arguments, law) in [
        ("18{1}81", "dies at 5 for every count\n"),
        ("1811...1181 --font fixed", "from 2: dies at 15 for every count\nexceptions: 0, 1\n"),
        ("1{4}", "from 1: dies at 9 for every count\nexceptions: 0\n"),
        ("18{1}81 --repeat 0..3", "dies at 5 for every count\n"),
        ("18{1}81 --repeat 100", "from 100: dies at 5 for every count\n"),
        ("18{1}81 --repeat 1..30 --step 7", "from 1, every seventh count: dies at 5\n"),
    ] {
        let text = conclusion(arguments);
        assert!(text.starts_with(&format!("{law}proved for all counts")), "{arguments}: {text}");
    }
}

#[test]
fn the_published_linear_laws_are_found_and_only_checked() {
    for (template, law) in [
        ("16662250{9}01176", "from 3: dies at 77, 8 later each time\n"),
        ("1125344743766189077900{2}0066748424", "from 9, every third count: dies at 191, 18 later each time\n"),
        ("1125344743766{1}62", "from 1: dies at 75, 4 later each time\n"),
        ("1125344743766{1}947742", "from 1, every second count: dies at 81, 4 later each time\n"),
        ("4147297575{1}53", "from 4: dies at 83, 4 later each time\n"),
        ("19900{2}00661", "18 later each time; 44 cells (8 blinkers, 2 blocks, 2 beehives)\n"),
        ("19900{2}00661", "18 later each time; 104 cells (2 pulsars, 2 blocks)\n"),
    ] {
        let text = conclusion(&format!("{template} --repeat 0..24"));
        assert!(text.contains(law) && text.ends_with("checked up to 24\n"), "{template}: {text}");
    }
}

#[test]
fn a_family_that_changes_late_is_not_called_proved() {
    assert_eq!(
        conclusion(&format!("{LATE_CHANGER} --repeat 3..12")),
        "from 3: dies at 149 for every count\nchecked up to 12, but count 13 is different: dies, with lifespan 157\n"
    );
    assert!(!conclusion(&format!("{LATE_CHANGER} --repeat 3..20")).contains("proved"));
}

#[test]
fn ships_boards_and_undecided_members_prove_nothing() {
    for arguments in ["{70}", "18{1}81 --rule B3/S23:T100,40", "18{1}81 --max-generations 2"] {
        let text = conclusion(&format!("{arguments} --repeat 0..12"));
        assert!(text.ends_with("checked up to 12\n"), "{arguments}: {text}");
    }
}

#[test]
fn proved_laws_hold_far_beyond_the_members_that_were_run() {
    let (font, mut classifier, mut proved) = (Font::default(), Classifier::new(Settings::default()), 0);
    for text in ["{1}", "{10}", "{6011}", "{70111}", "{2411}", "{1411}", "7{1}2", "14{8}14", "3{14}5", "{0}", "2{1}"] {
        let template: Template = text.parse().unwrap();
        let family = Family::new(template.clone(), "0..9".parse().unwrap(), font.clone(), Settings::default()).unwrap();
        let conclusion = family.conclude(1, &family.members(1).unwrap()).unwrap();
        let (Standing::Proved { witness }, [law]) = (&conclusion.standing, &conclusion.laws[..]) else { continue };
        let (count, first) = (witness + 101, &law.first.outcome);
        let far = classifier.classify(&font.draw(&template.member(count).unwrap()));
        let rise = law.population_change * (count - law.first.count) as i64;
        assert_eq!((far.fate, far.lifespan, far.period), (first.fate, first.lifespan, first.period), "{text}");
        assert_eq!(far.population, first.population.unwrap().checked_add_signed(rise), "{text}");
        assert_eq!(law.same_census, far.census == first.census, "{text}");
        proved += 1;
    }
    assert!(proved >= 6);
}

#[test]
fn rows_have_the_common_columns_and_the_count() {
    assert_eq!(
        output("0{14} --repeat 0..1 --format csv").lines().take(2).collect::<Vec<_>>(),
        [
            "number,fate,lifespan,period,population,census,note,count",
            "0,oscillates,26,3,48,xp3_co9nas0san9oczgoldlo0oldlogz1047210127401:1,,0"
        ]
    );
    let row: serde_json::Value = serde_json::from_str(&output("18{1}81 --repeat 2 --format json")).unwrap();
    assert_eq!((&row["number"], &row["lifespan"], &row["count"]), (&"181181".into(), &5.into(), &2.into()));
    assert_eq!(output("9{2}7 --repeat 0..9 --threads 1"), output("9{2}7 --repeat 0..9 --threads 3"));
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("1881", "not a template"),
        ("1{4} --repeat 9..3", "runs backwards"),
        ("1{4} --repeat 3-9", "FROM..TO"),
        ("1{4} --repeat -1..9", "negative"),
        ("1{4} --step 0", "--step"),
        ("1{4} --repeat 0..1e12", "longer than the limit"),
        ("{4} --repeat 0", "at least one digit"),
        ("1{4} --rule B3/S23:T20,20", "count 50"),
    ] {
        let assertion = command(arguments).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&assertion.get_output().stderr);
        assert!(message.contains(cause) && message.lines().count() == 1, "{arguments}: {message}");
    }
}
