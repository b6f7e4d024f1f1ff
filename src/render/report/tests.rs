use super::*;
use crate::fate::{Fate, Outcome};

fn subject(font: &Font) -> Subject<'_> {
    Subject { from: 0, to: 2_000_000, font, rule: Rule::LIFE }
}

fn leaving(code: &str, count: u64, lifespan: u64) -> Outcome {
    let mut outcome = Outcome { fate: Fate::Still, lifespan: Some(lifespan), ..Outcome::default() };
    outcome.census.add(&Object::from_code(code), count);
    outcome
}

fn summary() -> Summary {
    let mut summary = Summary::default();
    summary.add(1, &Outcome { formation: Some("traffic light"), ..leaving("xp2_7", 4, 6) });
    summary.add(8, &Outcome { fate: Fate::Dies, lifespan: Some(21), ..Outcome::default() });
    summary.add(70, &leaving("xs4_33", 1, 1200));
    summary.add(99, &Outcome { note: "<limit>".into(), ..Outcome::default() });
    summary.add(1000, &leaving("xs7_178c", 1, 9));
    summary
}

/// The row of the table of objects that has this name.
fn row<'a>(page: &'a str, name: &str) -> &'a str {
    let mut rows = page.split("<tr ").skip(1).filter_map(|row| Some(row.split_once("</tr>")?.0));
    rows.find(|row| row.contains(&format!("data-key=\"{name}\""))).unwrap()
}

#[test]
fn a_sweep_shows_its_shares_spread_records_and_objects() {
    let page = sweep_page(&subject(&Font::default()), &summary());
    for text in ["to 2,000,000", "60.0%", "1,000\u{2013}1,499", "<strong>1,200</strong> generations", "Longest to die"]
    {
        assert!(page.contains(text), "{text}");
    }
    let block = row(&page, "block");
    assert!(block.contains(&crate::render::picture::inline_svg(&crate::pattern::Pattern::from_columns(&[3, 3]))));
    assert!(block.contains("catagolue.hatsya.com/object/xs4_33/b3s23"));
    let rle = block.split_once("data-rle=\"").unwrap().1.split_once('"').unwrap().0;
    let copied = crate::pattern::PatternFile::parse(rle, None).unwrap().content.into_pattern().unwrap();
    assert_eq!(copied.normalized(), Font::default().draw(&70.into()));
    assert!(row(&page, "traffic light").contains("formation"));
    assert!(!page.contains("src=") && !page.contains("<link") && !page.contains("url("));
}

#[test]
fn hickerson_is_compared_only_in_his_font() {
    let summary = summary();
    let page = smallest_page(&subject(&Font::default()), &summary.smallest, &[]);
    assert!(row(&page, "eater").contains(">1084557<") && row(&page, "eater").contains(">smaller<"));
    assert!(!row(&page, "block").contains(">smaller<"));
    let page = smallest_page(&subject(&Font::built_in("fixed").unwrap()), &summary.smallest, &[]);
    assert!(!page.contains("1084557") && !page.contains(">smaller<"));
}

#[test]
fn text_is_escaped_and_undecided_numbers_are_named() {
    let (font, summary) = (Font::default().named("<i>mine</i>"), summary());
    let undecided = [&summary.undecided.numbers()[0]];
    for page in [sweep_page(&subject(&font), &summary), smallest_page(&subject(&font), &summary.smallest, &undecided)] {
        assert!(page.contains("mine") && !page.contains("<i>mine"));
        assert!(page.contains(">99</button>") && !page.contains("<limit>"));
    }
}

#[test]
fn the_size_has_a_bound() {
    let size = |count: u64| {
        let mut summary = Summary::default();
        for index in 0..count {
            summary.add(1_000_000 + 2 * index, &leaving(&format!("yl{}", 10_000 + index), 2, 10_000));
            summary.add(1_000_001 + 2 * index, &Outcome { fate: Fate::Grows, ..Outcome::default() });
        }
        let page = sweep_page(&subject(&Font::default()), &summary);
        assert!(page.contains(&format!("{} more are left out", grouped(&(count - objects::MOST_ROWS as u64)))));
        page.len()
    };
    assert!(size(4000) < size(2000) + 100);
}

#[test]
fn an_empty_search_still_has_a_page() {
    assert!(sweep_page(&subject(&Font::default()), &Summary::default()).contains("No object was found"));
}
