//! `digitlife verify`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use digitlife::glyph::parse_bound;
use digitlife::pattern::text;
use digitlife::sweep::rows::push_csv_field;
use digitlife::sweep::verify::{Claim, Claims, Finding, Report, Verdict, Verifier};

use super::failure::bad_input;
use super::options::{ThreadOptions, backend};
use super::output::{CSV, Format, JSON, OutputOptions, TEXT};

const MAX_CLAIMS_MEBIBYTES: u64 = 16;
const COLUMNS: [&str; 8] = ["verdict", "claim", "source", "check", "published", "computed", "extent", "note"];
/// The most characters of a published value that the text output shows.
const SHOWN_LENGTH: usize = 36;

/// Recompute every published claim, or the claims in a file of your own
///
/// Each check shows the published and the computed value. A known error in the record shows as a correction; any other
/// disagreement gives exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  digitlife verify --up-to 1e4
  digitlife verify --print-claims -o mine.claims
  digitlife verify --claims mine.claims --up-to 1e4 --format csv")]
pub struct Arguments {
    /// Check the claims in this file instead; - is standard input
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,

    /// Write out the published claims as a claims file, to read or to start from
    #[arg(long, conflicts_with_all = ["claims", "format", "up_to"])]
    print_claims: bool,

    /// Where a number is said to be the smallest, look for a smaller one up to here
    #[arg(long, value_name = "N", default_value_t = Verifier::DEFAULT_BOUND, value_parser = parse_bound)]
    up_to: u64,

    #[command(flatten)]
    threads: ThreadOptions,

    #[command(flatten)]
    output: OutputOptions<{ TEXT | CSV | JSON }>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if arguments.print_claims {
        let mut sink = arguments.output.open()?;
        sink.write_all(Claims::PUBLISHED.as_bytes())?;
        return sink.finish().map(|()| ExitCode::SUCCESS);
    }
    let claims = match &arguments.claims {
        Some(path) => read_claims(path).with_context(|| format!("--claims {path:?}")).map_err(bad_input)?,
        None => Claims::PUBLISHED.parse()?,
    };
    arguments.claims.iter().try_for_each(|path| arguments.output.protect("--claims", path))?;
    let format = arguments.output.format()?;
    let mut verifier = Verifier::new(arguments.threads.count(), backend()?, arguments.up_to);
    let mut sink = arguments.output.open()?;

    if format == Format::Csv {
        writeln!(sink, "{}", COLUMNS.join(","))?;
    }
    let mut tally = [0; 3];
    for claim in claims.all() {
        let report = verifier.verify(&claims, claim)?;
        report.findings.iter().for_each(|finding| tally[finding.verdict as usize] += 1);
        match format {
            Format::Text => write_text(&mut sink, claim, &report)?,
            _ => {
                report.findings.iter().try_for_each(|finding| write_row(&mut sink, format, claim, &report, finding))?
            }
        }
    }
    let (checks, [holding, corrections, failing]) = (tally.iter().sum::<u64>(), tally);
    if format == Format::Text {
        writeln!(sink, "Checks: {checks}. Holding: {holding}. Corrections: {corrections}. Failing: {failing}.")?;
    }
    sink.finish()?;
    anyhow::ensure!(failing == 0, "{failing} of {checks} checks failed");
    Ok(ExitCode::SUCCESS)
}

fn read_claims(path: &Path) -> anyhow::Result<Claims> {
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(text::read(reader, MAX_CLAIMS_MEBIBYTES)?.parse()?)
}

fn write_text(output: &mut impl Write, claim: &Claim, report: &Report) -> io::Result<()> {
    match claim.source.as_str() {
        "" => writeln!(output, "{}", claim.title)?,
        source => writeln!(output, "{} [{source}]", claim.title)?,
    }
    let shown = |finding: &Finding| match finding.published.char_indices().nth(SHOWN_LENGTH) {
        Some((end, _)) => {
            format!("{}...", finding.published[..end].trim_end_matches(|last: char| last.is_ascii_digit()))
        }
        None => finding.published.clone(),
    };
    let check_width = report.findings.iter().map(|finding| finding.check.len()).max().unwrap_or(0);
    let value_width = report.findings.iter().map(|finding| shown(finding).len()).max().unwrap_or(0);
    for finding @ Finding { check, computed, verdict, .. } in &report.findings {
        let verdict = if *verdict == Verdict::Fails { "FAILS" } else { verdict.name() };
        let published = shown(finding);
        writeln!(
            output,
            "  {verdict:<10}  {check:<check_width$}  published {published:<value_width$}  computed {computed}"
        )?;
    }
    for remark in [&report.extent, &claim.note].into_iter().filter(|remark| !remark.is_empty()) {
        writeln!(output, "  {remark}")?;
    }
    writeln!(output)
}

fn write_row(
    output: &mut impl Write,
    format: Format,
    claim: &Claim,
    report: &Report,
    finding: &Finding,
) -> io::Result<()> {
    let Finding { check, published, computed, verdict } = finding;
    let values = [verdict.name(), &claim.title, &claim.source, check, published, computed, &report.extent, &claim.note];
    if format == Format::Json {
        let pair = |(key, value): (&&str, &str)| format!("\"{key}\":{}", serde_json::Value::from(value));
        return writeln!(output, "{{{}}}", COLUMNS.iter().zip(values).map(pair).collect::<Vec<_>>().join(","));
    }
    let mut row = Vec::new();
    for value in values {
        push_csv_field(&mut row, value.as_bytes());
        row.push(b',');
    }
    row.pop();
    row.push(b'\n');
    output.write_all(&row)
}
