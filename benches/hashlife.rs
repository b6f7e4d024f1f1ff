//! Far generations beside Golly: `cargo bench --bench hashlife [NAME...]`.
//!
//! Needs `bgolly` and Golly's pattern collection (Debian's `golly`; `GOLLY_PATTERNS` names another folder). Whole
//! processes are timed, with the same file and the same memory limit, and the best of a few runs counts. Golly is timed
//! while it prints nothing, and its population comes from a run of its own. The benchmark fails if one differs.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use support::{digitlife, is_chosen, output_of, random_digits, timed};

const MEMORY_MIB: &str = "1024";

enum Source {
    Number(String),
    BuiltIn(&'static str),
    Collection(&'static str),
}

struct Case {
    name: String,
    source: Source,
    generation: u64,
}

fn cases() -> Result<Vec<Case>> {
    let number = |name: &str, digits: &str, generation| Case {
        name: name.to_owned(),
        source: Source::Number(digits.to_owned()),
        generation,
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut digits = |length: usize| random_digits(&mut random, length);
    let hard = include_str!("../tests/reference/angelini-hard.csv");
    let gun = hard.lines().filter_map(|line| line.split(',').next()).find(|number| number.len() == 740);
    let mut cases = vec![
        number("154299 (block-laying)", "154299", 10u64.pow(12)),
        number("140732 (block-laying)", "140732", 10u64.pow(18)),
        number("832021 (glider-producing)", "832021", 10u64.pow(12)),
        number("the 740-digit gun", gun.context("the gun is not among the reference numbers")?, 10u64.pow(12)),
        Case {
            name: "Gosper glider gun".into(),
            source: Source::BuiltIn("gosper glider gun"),
            generation: 10u64.pow(18),
        },
        number("1,000 random digits", &digits(1000), 10u64.pow(9)),
        number("10,000 random digits", &digits(10_000), 1 << 20),
    ];
    let collection = [
        ("HashLife/broken-lines.mc", 1 << 16),
        ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 16),
        ("HashLife/hexadecimal.mc.gz", 1 << 20),
        ("HashLife/linear-propagator-p237228340.mc.gz", 1 << 20),
        ("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
        ("HashLife/metapixel-p216-gun.mc.gz", 1 << 20),
        ("Life/Breeders/breeder.lif", 10u64.pow(12)),
        ("Life/Guns/Cordership-gun-p784.rle", 1 << 24),
        ("Life/Miscellaneous/fermat-primes.rle", 1 << 17),
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 20),
    ];
    cases.extend(collection.map(|(path, generation)| Case {
        name: path.rsplit('/').next().unwrap_or(path).to_owned(),
        source: Source::Collection(path),
        generation,
    }));
    Ok(cases)
}

fn show() -> Command {
    digitlife(&format!("show --max-seconds 0 --max-memory {MEMORY_MIB}"))
}

fn file_of(source: &Source, folder: &Path) -> Result<PathBuf> {
    let path = folder.join("pattern.rle");
    match source {
        Source::Number(digits) => output_of(show().arg(digits).arg("-o").arg(&path))?,
        Source::BuiltIn(name) => output_of(show().args(["--pattern", name, "-o"]).arg(&path))?,
        Source::Collection(name) => {
            let collection = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
            return Ok(Path::new(&collection).join(name));
        }
    };
    Ok(path)
}

fn power(generation: u64) -> String {
    if generation.is_power_of_two() { format!("2^{}", generation.ilog2()) } else { format!("{generation:e}") }
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut ratios = Vec::new();
    println!("| pattern | generation | population | bgolly, ms | digitlife, ms | ratio |");
    println!("| --- | --- | ---: | ---: | ---: | ---: |");
    for case in cases()?.into_iter().filter(|case| is_chosen(&case.name)) {
        let (file, generation) = (file_of(&case.source, folder.path())?, case.generation.to_string());
        let golly = |options: &[&str]| {
            let mut command = Command::new("bgolly");
            command.args(["-a", "HashLife", "-M", MEMORY_MIB, "-m", &generation]).args(options).arg(&file);
            command
        };
        let listing = output_of(&mut golly(&[]))?.replace(',', "");
        let (theirs, _) = timed(&mut golly(&["-q", "-q"]))?;
        let (ours, row) = timed(show().args(["--format", "csv", "--generation", &generation, "--pattern"]).arg(&file))?;
        let population = row.lines().last().and_then(|row| row.split(',').nth(1)).context("there is no population")?;
        let (expected, found) = (listing.lines().last().unwrap_or_default(), format!("{generation}: {population}"));
        ensure!(expected == found, "{}: Golly has {expected:?}, and digitlife {found:?}", case.name);

        let [theirs, ours] = [theirs, ours].map(|time| time.as_secs_f64() * 1e3);
        ratios.push(theirs / ours);
        let (name, generation) = (case.name, power(case.generation));
        println!("| {name} | {generation} | {population} | {theirs:.1} | {ours:.1} | {:.1}x |", theirs / ours);
    }
    ensure!(!ratios.is_empty(), "no case has such a name");
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let least = ratios.into_iter().fold(f64::INFINITY, f64::min);
    println!("\nGeometric mean of the ratios: {mean:.1}x. Lowest: {least:.1}x.");
    Ok(())
}
