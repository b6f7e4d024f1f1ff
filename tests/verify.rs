//! `digitlife verify`: the published record, altered claims, and faulty claims files.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use digitlife::sweep::verify::Claims;

fn verify(arguments: &str, claims: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.arg("verify").args(arguments.split(' ')).write_stdin(claims).assert()
}

fn rows(assertion: &Assert) -> Vec<serde_json::Value> {
    let rows = serde_json::Deserializer::from_slice(&assertion.get_output().stdout).into_iter();
    rows.collect::<Result<_, _>>().unwrap()
}

/// A file of the one published claim that has the text `old`, with `new` in its place.
fn altered(old: &str, new: &str) -> String {
    let claim = Claims::PUBLISHED.split("\n\n").find(|claim| claim.starts_with("claim") && claim.contains(old));
    format!("version: 1\n{}", claim.unwrap().replacen(old, new, 1))
}

#[test]
fn the_published_record_holds_but_for_its_corrections() {
    let rows = rows(&verify("--up-to 1e4 --format json", "").success());
    assert_eq!(rows.iter().filter(|row| row["claim"] == "The table of 26 March 2007").count(), 117);
    assert!(rows.iter().all(|row| row["verdict"] != "fails" && row["source"] != "" && row["computed"] != ""));
    let corrected = |published: &str, computed: &str| {
        let mut corrections = rows.iter().filter(|row| row["verdict"] == "correction");
        let starts = |value: &serde_json::Value, start| value.as_str().unwrap().starts_with(start);
        corrections.any(|row| starts(&row["published"], published) && starts(&row["computed"], computed))
    };
    assert!(corrected("154299", "140732"));
    assert!(corrected("4 blocks every 48", "4 blocks every 144"));
    assert!(corrected("8 10 11", "36 numbers: also 222"));
    assert!(corrected("1415073803975114", "689703"));
    assert!(corrected("113183", "113143"));
    assert!(rows.iter().any(|row| row["computed"] == "first at 539" && row["verdict"] == "holds"));
}

#[test]
fn an_altered_claim_fails() {
    for (old, new, computed) in [
        ("dying-count: 505", "dying-count: 504", "505"),
        ("dying: 8 10 11", "dying: 8 9 11", "111 numbers: also 10; not 9"),
        ("lifespan: 5", "lifespan: 6", "5 for count 0"),
        ("77, 8 later", "77, 9 later", "85 for count 4"),
        ("digits: 148", "digits: 142", "for 14214"),
        ("makes: glider", "makes: HWSS", "not seen for count 3"),
        ("contains: HWSS", "contains: clock", "HWSS"),
        ("leaves: MWSS, boat,", "leaves: MWSS, 2 boats,", "MWSS, boat"),
        ("! at 539", "! at 538", "first at 539"),
        ("heading: south-east", "heading: north-east", "south-east"),
        ("corrected: 4 blocks every 144", "corrected: 4 blocks every 96", "every 144"),
        ("lays: 4 blocks every 48", "lays: 4 blocks every 144", "needs no correction"),
        ("corrected: 140732", "corrected: 140733", "140733 leaves"),
        ("corrected: 140732", "corrected: 367021", "not smaller"),
        ("smallest: block 70", "smallest: block 29", "29 leaves blinker"),
        ("smallest: traffic light 1", "smallest: blinker 111111111111111111181\nsmallest: traffic light 1", "29"),
    ] {
        let claims = altered(old, new).replace("length: 10", "length: 6");
        let rows = rows(&verify("--claims - --up-to 100 --format json", &claims).code(1));
        let mut failures = rows.iter().filter(|row| row["verdict"] == "fails");
        assert!(failures.any(|row| row["computed"].as_str().unwrap().contains(computed)), "{new}: {rows:?}");
    }
}

#[test]
fn a_file_is_read_however_it_is_saved() {
    let clean = "version: 1\n\nclaim: Blinkers\nnumbers: 1\nleaves: traffic light\nleaves: xp2_7:4\nperiod: 2\n";
    let expected = verify("--claims -", clean).success().get_output().stdout.clone();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', " \t\r"),
        clean.replace('\n', "\n\n  ").replace(": ", " :\t"),
        clean.replace("claim", "# Mine\nClaim").replace("traffic ", "traffic\n  ").trim_end().to_owned(),
    ] {
        verify("--claims -", &saved).success().stdout(expected.clone());
    }
}

#[test]
fn the_printed_claims_are_the_published_ones_and_text_stays_text() {
    verify("--print-claims", "").success().stdout(Claims::PUBLISHED);
    let claims = "version: 1\nclaim: =1+1\nrule: HighLife\nfont: fixed\nnumbers: 8\nleaves: nothing";
    let csv = String::from_utf8(verify("--claims - --format csv", claims).get_output().stdout.clone()).unwrap();
    assert!(csv.starts_with("verdict,claim,source,check,published,computed,") && csv.contains(",'=1+1,"), "{csv}");
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let refuses = |claims: &str, cause: &str| {
        let assertion = verify("--claims -", claims).code(2).stdout("");
        let message = String::from_utf8_lossy(&assertion.get_output().stderr);
        assert!(message.contains(cause) && message.lines().count() == 1, "{claims}: {message}");
    };
    refuses("", "line 1: a claims file starts with");
    refuses("version: 2\nclaim: A", "line 1: version");
    refuses("version: 1", "no claim follows");
    for (body, cause) in [
        ("numbers: 8", "line 2: claim: it has nothing to check"),
        ("fate: dies", "line 3: fate: its claim needs"),
        ("numbers: 8\n  fat: dies", "line 4: fat: no such key"),
        ("numbers: 8\nfate dies", "line 4: 'fate dies' is not"),
        ("numbers: 8\nnumbers: 9\nfate: dies", "line 4: numbers: it stands twice"),
        ("numbers: 154,299\nfate: grows", "line 3: numbers: '154,299' could be"),
        ("numbers:\nfate: dies", "line 3: numbers: it gives no number"),
        ("numbers: 8\ncontains: beehvie", "did you mean beehive"),
        ("numbers: 8\ndying-count: 1", "needs \"range:\""),
        ("numbers: 8\ncorrected: 9", "straight after"),
        ("family: 1{4}\nfate: dies", "needs \"repeat:\""),
        ("like: *\nlength: 99\nfate: dies", "limit of 200000"),
        ("smallest: 2 blocks 70", "write it like"),
    ] {
        refuses(&format!("version: 1\nclaim: A\n{body}"), cause);
    }
}
