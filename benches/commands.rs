//! Every command on three sizes of input, and long numbers: `cargo bench --bench commands [commands] [library] [long]`.
//!
//! All run on one thread. The inputs are drawn anew for each run, unless `SEED` is set. Peak memory needs GNU time.

mod support;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use digitlife::engine::{Backend, Universe};
use digitlife::fate::{Classifier, Settings};
use digitlife::glyph::Font;
use digitlife::pattern::{Pattern, PatternFile, Rule};
use digitlife::sweep::family::Family;
use digitlife::sweep::range::{Listing, Query, Search, Shard, Span};
use fastrand::Rng;
use support::{digitlife, is_chosen, output_of, random_digits, seeded_in_scratch_folder, timed};

/// What is timed, the three sizes, and what makes the job of one size.
type Case<Job> = (&'static str, [u64; 3], fn(&mut Rng, u64) -> Result<Job>);

fn range(random: &mut Rng, count: u64) -> (u64, u64) {
    let first = random.u64(100_000_000..900_000_000);
    (first, first + count - 1)
}

fn search(command: &str, random: &mut Rng, count: u64) -> Result<String> {
    let (first, last) = range(random, count);
    Ok(format!("{command} {first} {last} --threads 1"))
}

/// `rows` lines of `columns` random characters.
fn soup(random: &mut Rng, rows: u64, columns: u64, states: [char; 2]) -> String {
    let mut row = || (0..columns).map(|_| states[usize::from(random.bool())]).chain(['\n']).collect::<String>();
    (0..rows).map(|_| row()).collect()
}

fn saved(name: &str, text: String, arguments: &str) -> Result<String> {
    fs::write(name, text)?;
    Ok(format!("{arguments} {name}"))
}

fn template(random: &mut Rng) -> String {
    format!("{}{{1}}{}", random_digits(random, 3), random_digits(random, 3))
}

const COMMANDS: [Case<String>; 16] = [
    ("`fate`, digits", [6, 1000, 10_000], |random, size| Ok(format!("fate {}", random_digits(random, size as usize)))),
    ("`fate --numbers`, lines", [10, 10_000, 100_000], |random, size| {
        saved("list.txt", (0..size).map(|_| random_digits(random, 9) + "\n").collect(), "fate --threads 1 --numbers")
    }),
    ("`fate --pattern`, rows of a soup 100 wide", [10, 300, 3000], |random, size| {
        saved("soup.cells", soup(random, size, 100, ['.', 'O']), "fate --pattern")
    }),
    ("`sweep -o x.csv`, numbers", [10, 10_000, 100_000], |random, size| search("sweep -o x.csv", random, size)),
    ("`sweep -o x.html`, numbers", [10, 10_000, 100_000], |random, size| search("sweep -o x.html", random, size)),
    ("`sweep --rule HighLife`, numbers", [10, 1000, 10_000], |random, size| {
        search("sweep --rule HighLife", random, size)
    }),
    ("`dying`, numbers", [10, 100_000, 1_000_000], |random, size| search("dying", random, size)),
    ("`smallest`, numbers", [10, 100_000, 1_000_000], |random, size| search("smallest", random, size)),
    ("`merge`, rows", [10, 10_000, 100_000], |random, size| {
        let sweep = search("sweep --format csv", random, size)?;
        for shard in 1..=2 {
            output_of(&mut digitlife(&format!("{sweep} --shard {shard}/2 -o {shard}.part")))?;
        }
        Ok("merge 1.part 2.part -o x.csv".into())
    }),
    ("`family`, counts", [5, 100, 1000], |random, size| {
        Ok(format!("family {} --repeat 1..{size} --threads 1", template(random)))
    }),
    ("`verify --up-to`", [1000, 100_000, 1_000_000], |_, size| Ok(format!("verify --up-to {size} --threads 1"))),
    ("`hunt`, trials", [1000, 100_000, 1_000_000], |random, size| {
        Ok(format!("hunt --all --trials {size} --seed {} --threads 1", random.u32(..)))
    }),
    ("`show` at generation 10^9, digits", [6, 100, 1000], |random, size| {
        Ok(format!("show {} --generation 1e9", random_digits(random, size as usize)))
    }),
    ("`show -o x.png`, digits", [6, 100, 1000], |random, size| {
        Ok(format!("show {} --generation 1000 -o x.png", random_digits(random, size as usize)))
    }),
    ("`show -o x.gif`, generations", [5, 50, 500], |random, size| {
        Ok(format!("show {} --generation 0..{size} -o x.gif", random_digits(random, 30)))
    }),
    ("`torus`, rows of 100", [4, 100, 1000], |random, size| {
        saved("board.txt", soup(random, size, 100, ['0', '1']), "torus")
    }),
];

fn drawn(random: &mut Rng, digits: u64) -> Result<Pattern> {
    Ok(Font::default().draw(&random_digits(random, digits as usize).parse()?))
}

fn elapsed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed(), result)
}

const LIBRARY: [Case<Duration>; 5] = [
    ("`Classifier::classify`, digits", [6, 1000, 10_000], |random, size| {
        let pattern = drawn(random, size)?;
        Ok(elapsed(|| Classifier::new(Settings::default()).classify(&pattern).fate).0)
    }),
    ("`Search::findings`, numbers", [10, 100_000, 1_000_000], |random, size| {
        let (first, last) = range(random, size);
        let span = Span::new(first, last, Shard::WHOLE)?;
        let search = Search::new(Query::DyingCount, span, Listing::NONE, Font::default(), Settings::default());
        let (time, findings) = elapsed(|| search.findings(1));
        Ok(findings.map(|_| time)?)
    }),
    ("`Family::members`, counts", [5, 100, 1000], |random, size| {
        let family = Family::new(
            template(random).parse()?,
            format!("1..{size}").parse()?,
            Font::default(),
            Settings::default(),
        )?;
        let (time, members) = elapsed(|| family.members(1));
        Ok(members.map(|_| time)?)
    }),
    ("`Universe::advance` by 10^9, digits", [6, 100, 1000], |random, size| {
        let mut universe = Universe::new(&drawn(random, size)?, Rule::LIFE, Backend::default())?;
        let (time, result) = elapsed(|| universe.advance(1_000_000_000));
        Ok(result.map(|()| time)?)
    }),
    ("`PatternFile::parse`, rows of 1,000", [1, 1000, 10_000], |random, size| {
        let text = soup(random, size, 1000, ['.', 'O']);
        let (time, file) = elapsed(|| PatternFile::parse(&text, None));
        Ok(file.map(|_| time)?)
    }),
];

fn table<Job>(random: &mut Rng, cases: &[Case<Job>], time: impl Fn(Job) -> Result<Duration>) -> Result<()> {
    println!("\n| job, and its size | small | ms | large | ms | ten times | ms |\n| --- |{}", " ---: |".repeat(6));
    for (name, sizes, job) in cases {
        print!("| {name} |");
        for &size in sizes {
            print!(" {size} | {:.1} |", time(job(random, size)?)?.as_secs_f64() * 1e3);
        }
        println!();
    }
    Ok(())
}

/// The most memory that `fate` holds on a number, in bytes.
fn peak_memory(digits: &str) -> Result<f64> {
    fs::write("number.txt", digits)?;
    let fate = digitlife("fate --threads 1 --numbers number.txt");
    output_of(
        Command::new("time").args(["-f", "%M", "-o", "memory.txt"]).arg(fate.get_program()).args(fate.get_args()),
    )?;
    Ok(fs::read_to_string("memory.txt")?.trim().parse::<f64>()? * 1024.0)
}

fn long_numbers(random: &mut Rng) -> Result<()> {
    println!(
        "\n| random digits | ms | tile visits | ns a visit | final cells | bytes a cell |\n|{}",
        " ---: |".repeat(6)
    );
    let idle = peak_memory("8")?;
    for (length, count) in [(100, 100), (1000, 20), (10_000, 3)] {
        let (mut classifier, mut seconds, mut cells, mut bytes) = (Classifier::new(Settings::default()), 0.0, 0, 0.0);
        for _ in 0..count {
            let digits = random_digits(random, length);
            let pattern = Font::default().draw(&digits.parse()?);
            let (time, population) = elapsed(|| classifier.classify(&pattern).population);
            seconds += time.as_secs_f64();
            if let Some(population) = population {
                (cells, bytes) = (cells + population, bytes + peak_memory(&digits)? - idle);
            }
        }
        let visits = classifier.work().tile_visits;
        let (milliseconds, nanoseconds) = (seconds * 1e3 / count as f64, seconds * 1e9 / visits as f64);
        println!(
            "| {length} | {milliseconds:.1} | {} | {nanoseconds:.0} | {} | {:.0} |",
            visits / count,
            cells / count,
            bytes / cells as f64
        );
    }
    let distant_ships = saved("number.txt", format!("1125344743766{}947742", "1".repeat(100_001)), "fate --numbers")?;
    for (name, arguments) in
        [("two ships that meet over 100,001 1s", &*distant_ships), ("`fate 154299`", "fate 154299")]
    {
        println!("\n{name}: {:.1} ms", timed(&mut digitlife(arguments))?.0.as_secs_f64() * 1e3);
    }
    Ok(())
}

fn main() -> Result<()> {
    let (mut random, _folder) = seeded_in_scratch_folder()?;
    if is_chosen("commands") {
        table(&mut random, &COMMANDS, |arguments| Ok(timed(&mut digitlife(&arguments)).context(arguments)?.0))?;
    }
    if is_chosen("library") {
        table(&mut random, &LIBRARY, Ok)?;
    }
    if is_chosen("long") {
        long_numbers(&mut random)?;
    }
    Ok(())
}
