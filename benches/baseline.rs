//! Sweeps and searches beside apgsearch's engine: `cargo bench --bench baseline [ranges] [avx2] [variants]`.
//!
//! The baseline, in `peer/`, needs g++ and pip the first time. It times its own loop; our whole process is timed. Both
//! have one thread and the same numbers. The ranges are drawn anew for each run, unless `SEED` is set.

mod support;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use digitlife::engine::Backend;
use digitlife::fate::{Classifier, Interest, Settings};
use digitlife::glyph::Font;
use support::{digitlife, is_chosen, output_of, seeded_in_scratch_folder, timed};

const LENGTHS: [u32; 3] = [6, 9, 12];

/// The numbers in a sweep, and in the baseline's sample of a search: enough to hide its warm-up.
const SWEEP_NUMBERS: u64 = 100_000;

const TO_CSV: &str = "sweep -o rows.csv";

/// Some consecutive numbers.
#[derive(Clone, Copy)]
struct Range {
    first: u64,
    count: u64,
}

impl Range {
    fn random(random: &mut fastrand::Rng, length: u32, count: u64) -> Self {
        Self { first: random.u64(10u64.pow(length - 1)..=10u64.pow(length) - count), count }
    }

    /// Microseconds a number for the baseline, on `SWEEP_NUMBERS` or more that are spread evenly over the range.
    fn baseline(self, architecture: &str) -> Result<f64> {
        let step = (1..=self.count / SWEEP_NUMBERS).rfind(|step| step % 2 != 0 && step % 5 != 0).unwrap_or(1);
        let mut peer = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peer/lifelib-sweep"));
        peer.env("PEER_ARCH", architecture)
            .args([self.first, self.first + self.count - 1, step].map(|n| n.to_string()));
        let output = output_of(&mut peer)?;
        Ok(1e6 / output.split_whitespace().next().context("the baseline printed nothing")?.parse::<f64>()?)
    }

    /// Microseconds a number for one of our commands.
    fn ours(self, arguments: &str) -> Result<f64> {
        self.time(&mut digitlife(&format!("{arguments} {self}")))
    }

    fn time(self, command: &mut Command) -> Result<f64> {
        Ok(timed(command)?.0.as_secs_f64() * 1e6 / self.count as f64)
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.first, self.first + self.count - 1)
    }
}

fn print_heading() {
    println!(
        "\n| command | digits | range | baseline, µs | digitlife, µs | ratio |\n| --- | ---: | --- | ---: | ---: | ---: |"
    );
}

fn print_ratio(name: &str, length: u32, range: Range, baseline: f64, ours: f64) {
    println!("| {name} | {length} | {range} | {baseline:.1} | {ours:.2} | {:.1}x |", baseline / ours);
}

fn ranges(random: &mut fastrand::Rng) -> Result<()> {
    print_heading();
    for length in LENGTHS {
        let range = Range::random(random, length, SWEEP_NUMBERS);
        let baseline = range.baseline("native")?;
        print_ratio("`sweep` to CSV", length, range, baseline, range.ours(&format!("{TO_CSV} --threads 1"))?);
        print_ratio("`sweep`, summary", length, range, baseline, range.ours("sweep --threads 1")?);
    }
    for length in LENGTHS {
        let range = Range::random(random, length, if length == 6 { 800_000 } else { 3_000_000 });
        let baseline = range.baseline("native")?;
        for search in ["dying", "smallest"] {
            print_ratio(&format!("`{search}`"), length, range, baseline, range.ours(&format!("{search} --threads 1"))?);
        }
    }
    Ok(())
}

fn avx2(random: &mut fastrand::Rng) -> Result<()> {
    print_heading();
    for length in LENGTHS {
        let range = Range::random(random, length, SWEEP_NUMBERS);
        let ours = range.time(digitlife(&format!("{TO_CSV} --threads 1 {range}")).env("DIGITLIFE_BACKEND", "avx2"))?;
        print_ratio("`sweep` to CSV, both on AVX2", length, range, range.baseline("haswell")?, ours);
    }
    Ok(())
}

/// The 512-cell steps that a number of the range takes on average, in the library.
fn steps(range: Range, font: &Font, interest: Option<Interest>) -> f64 {
    let (mut classifier, mut columns) = (Classifier::new(Settings::default()), Vec::new());
    for number in range.first..range.first + range.count {
        font.draw_into(number.to_string().as_bytes(), &mut columns);
        match interest {
            Some(interest) => classifier.screen(&columns, interest),
            None => Some(classifier.classify_columns(&columns)),
        };
    }
    classifier.work().window_cells as f64 / 512.0 / range.count as f64
}

/// One range in other ways, each beside a plain sweep on as much work.
fn variants(random: &mut fastrand::Rng) -> Result<()> {
    let range = Range::random(random, 9, 3 * SWEEP_NUMBERS);
    let mut numbers: Vec<String> = (range.first..range.first + range.count).map(|number| number.to_string()).collect();
    random.shuffle(&mut numbers);
    std::fs::write("numbers.txt", numbers.join("\n"))?;

    let (plain, plain_steps) = (range.ours(&format!("{TO_CSV} --threads 1"))?, steps(range, &Font::default(), None));
    println!(
        "\n| on {range} | µs | steps | ns a step | time a step, against the first row |\n| --- | ---: | ---: | ---: | ---: |"
    );
    let print = |name: &str, time: f64, steps: f64| {
        let relative = time / steps / (plain / plain_steps);
        println!("| {name} | {time:.2} | {steps:.0} | {:.2} | {relative:.2} |", time * 1e3 / steps);
    };
    print("`sweep` to CSV file, with checkpoints", plain, plain_steps);
    print("`sweep` to a pipe, without", range.ours("sweep --format csv --threads 1")?, plain_steps);
    print("`sweep` on two threads", range.ours(&format!("{TO_CSV} --threads 2"))?, plain_steps);
    let shuffled = range.time(&mut digitlife("fate --format csv --threads 1 --numbers numbers.txt"))?;
    print("`fate --numbers`, shuffled", shuffled, plain_steps);
    let mut fonts = vec![("--font fixed".to_owned(), Font::built_in("fixed").context("no such font")?)];
    for glyphs in ["1a,4a,7a", "4b"] {
        fonts
            .push((format!("--glyphs {glyphs}"), Font::default().with_glyphs(&glyphs.split(',').collect::<Vec<_>>())?));
    }
    for (option, font) in fonts {
        print(
            &format!("`sweep {option}`"),
            range.ours(&format!("{TO_CSV} --threads 1 {option}"))?,
            steps(range, &font, None),
        );
    }
    print("`dying`", range.ours("dying --threads 1")?, steps(range, &Font::default(), Some(Interest::Dying)));
    Ok(())
}

fn main() -> Result<()> {
    let (mut random, _folder) = seeded_in_scratch_folder()?;
    println!("Back end {}. Times are for one number.", Backend::default());
    if is_chosen("ranges") {
        ranges(&mut random)?;
    }
    if is_chosen("avx2") && "avx2".parse::<Backend>().is_ok() {
        avx2(&mut random)?;
    }
    if is_chosen("variants") {
        variants(&mut random)?;
    }
    Ok(())
}
