//! `digitlife show`: what it prints, and what its pictures hold when they are decoded.

use std::collections::BTreeSet;

use assert_cmd::Command;

const SELF_DESTRUCTION: &str = "1125344743766111111111111111111111111111947742";

fn show(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_digitlife"));
    command.arg("show").args(arguments.split(' '));
    command
}

fn bytes(arguments: &str) -> Vec<u8> {
    show(arguments).assert().success().get_output().stdout.clone()
}

fn text(arguments: &str) -> String {
    String::from_utf8(bytes(arguments)).unwrap()
}

/// The first line of an error that ends with this status.
fn error(arguments: &str, status: i32) -> String {
    let output = show(arguments).assert().code(status).stdout("").get_output().clone();
    String::from_utf8(output.stderr).unwrap().lines().next().unwrap().to_owned()
}

/// A colour index for each pixel. The background is 0.
#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<u8>,
}

impl Image {
    fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut pixels).unwrap().width as usize, pixels }
    }

    /// Each frame as a viewer shows it, with its delay.
    fn from_gif(bytes: &[u8]) -> Vec<(Self, u16)> {
        let mut decoder = gif::Decoder::new(bytes).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = Self { width, pixels: vec![u8::MAX; width * usize::from(decoder.height())] };
        let mut frames = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
                let shown = screen.pixels[y * width + usize::from(frame.left)..].iter_mut().zip(row);
                shown.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(pixel, new)| *pixel = *new);
            }
            frames.push((screen.clone(), frame.delay));
        }
        frames
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The cells as `show` writes them to a pipe.
    fn cells(&self, size: usize) -> String {
        let line = |row: &[u8]| row.iter().step_by(size).map(|&pixel| if pixel == 0 { '.' } else { 'o' }).collect();
        self.pixels.chunks(self.width).step_by(size).map(|row| -> String { line(row) }).map(|row| row + "\n").collect()
    }

    fn colours(&self) -> BTreeSet<u8> {
        self.pixels.iter().copied().filter(|&pixel| pixel != 0).collect()
    }
}

fn without_heading(listing: &str) -> &str {
    listing.split_once('\n').unwrap().1
}

#[test]
fn a_number_is_written_as_it_is_drawn() {
    assert_eq!(text("017"), "generation 0: 24 cells in 9x5\nooo.o.ooo\no.o.o...o\no.o.o...o\no.o.o...o\nooo.o...o\n");
    assert_eq!(text("1048 --generation 201"), "generation 201: 0 cells\n");
}

#[test]
fn far_generations_are_exact() {
    let row: serde_json::Value = serde_json::from_str(&text("154299 --generation 1e12 --format json")).unwrap();
    assert_eq!((&row["generation"], &row["population"]), (&1_000_000_000_000u64.into(), &111_111_111_408u64.into()));
    let listing = text("154299 --generation 1e12 --size 40x20");
    assert!(listing.starts_with("generation 1000000000000: 111,111,111,408 cells") && listing.contains("scaled down"));
    assert!(listing.lines().filter(|line| line.starts_with(['.', 'o'])).all(|line| line.len() <= 40));
}

#[test]
fn a_span_has_both_ends_and_an_open_one_stops_when_it_settles() {
    let table = "generation,population,left,top,width,height\n0,5,0,0,3,3\n8,5,2,2,3,3\n12,5,3,3,3,3\n";
    assert_eq!(text("--pattern bo$2bo$3o! --generation 0..12 --step 8 --format csv"), table);
    assert!(text("1048 --generation 199.. --format csv").ends_with("\n201,0,,,,\n"));
}

#[test]
fn pattern_files_carry_on_where_they_were_written() {
    let folder = tempfile::tempdir().unwrap();
    for (file, written, later) in [("a.rle", 300u64, 200), ("a.cells", 300, 200), ("a.mc", 1_000_000_000_000, 1000)] {
        show(&format!("154299 --generation {written} -o {file}")).current_dir(&folder).assert().success();
        let population = |mut command: Command| {
            let output = command.current_dir(&folder).output().unwrap().stdout;
            serde_json::from_slice::<serde_json::Value>(&output).unwrap()["population"].clone()
        };
        let resumed = population(show(&format!("--pattern {file} --generation {later} --format json")));
        assert_eq!(resumed, population(show(&format!("154299 --generation {} --format json", written + later))));
    }
    assert!(error("154299 --generation 1e12 --format rle", 1).contains(".mc"));
    assert!(text("154299 --generation 1e12 --frame 0,0,100,100 --format rle").contains("o$"));
}

#[test]
fn png_and_svg_hold_the_cells() {
    let view = "154299 --generation 40 --frame -20,-20,70,50";
    let image = Image::from_png(&bytes(&format!("{view} --cell-size 5 --format png")));
    let listing = text(view);
    assert_eq!((image.width, image.height(), &*image.cells(5)), (350, 250, without_heading(&listing)));

    let squares: String = (without_heading(&listing).lines().enumerate())
        .flat_map(|(y, line)| line.match_indices('o').map(move |(x, _)| format!("M{} {}h4v4h-4z", 5 * x, 5 * y)))
        .collect();
    assert!(text(&format!("{view} --cell-size 5 --format svg")).contains(&format!("d=\"{squares}\"")));
}

#[test]
fn every_frame_of_a_gif_is_its_generation() {
    let view = "1048 --frame -20,-20,60,70 --generation";
    let options = "--cell-size 2 --colour plain --no-caption --speed 20 --format gif";
    let frames = Image::from_gif(&bytes(&format!("{view} 0..200 {options}")));
    let listing = text(&format!("{view} 0..200"));
    let expected: Vec<&str> = listing.split("\ngeneration").map(without_heading).collect();
    assert_eq!(frames.iter().map(|(image, _)| image.cells(2)).collect::<Vec<_>>(), expected);
    assert!(frames[1..200].iter().all(|&(_, delay)| delay == 5) && frames[0].1 > 50 && frames[200].1 > 50);
}

#[test]
fn the_default_animation_ends_with_the_last_cell_and_the_camera_misses_nothing() {
    let frames = Image::from_gif(&bytes(&format!("{SELF_DESTRUCTION} --no-caption --format gif")));
    assert_eq!(frames.len(), 134);
    assert!(!frames[132].0.colours().is_empty() && frames[133].0.colours().is_empty());

    let frames = Image::from_gif(&bytes("1048 --no-caption --colour plain --size 200x200 --format gif"));
    let inked = |image: &Image| image.pixels.iter().filter(|&&pixel| pixel != 0).count();
    // All of the action fits only at four pixels a cell. Half as much again is five pixels and a gap.
    assert!(inked(&frames[0].0) >= 39 * 5 * 5, "the 39 cells of the number are seen close up");
    for (image, _) in &frames {
        let rows = || image.pixels.chunks(image.width);
        let sides = rows().flat_map(|row| [&row[0], &row[image.width - 1]]);
        assert!(sides.chain(rows().next().unwrap()).chain(rows().next_back().unwrap()).all(|&pixel| pixel == 0));
    }
}

#[test]
fn departing_gliders_are_not_chased_unless_asked() {
    let action = text("--pattern r-pentomino --generation 1e6");
    // The R-pentomino leaves 116 cells, of which six gliders take 30.
    let cells = |listing: &str| listing.lines().filter(|line| line.starts_with(['.', 'o'])).collect::<String>();
    assert_eq!(cells(&action).matches('o').count(), 86);
    assert!(action.contains("--frame all") && !action.contains("scaled down"));
    assert!(text("--pattern r-pentomino --generation 1e6 --frame all").contains("scaled down"));
}

#[test]
fn a_huge_pattern_is_scaled_down() {
    let image = Image::from_png(&bytes("154299 --generation 1e18 --size 300x200 --format png"));
    assert!(image.width <= 300 && (100..=200).contains(&image.height()));
    assert!(image.cells(1).matches('o').count() > 100);
}

#[test]
fn age_tells_old_cells_from_young_and_the_plot_goes_underneath() {
    let picture = |options: &str| Image::from_png(&bytes(&format!("--pattern blinker -g 30 --format png {options}")));
    let (plain, by_age, plotted) = (picture("--colour plain"), picture("--colour age"), picture("--plot"));
    // The middle is old, the ends are newborn, and the ends of the other phase have just died.
    assert_eq!((plain.colours().len(), by_age.colours().len()), (1, 3));
    let plot = Image { width: plotted.width, pixels: plotted.pixels[plotted.width * plain.height()..].to_vec() };
    let curve = *plain.colours().first().unwrap();
    let rows_of_curve = plot.pixels.chunks(plot.width).filter(|row| row.contains(&curve)).count();
    assert_eq!(rows_of_curve, 2, "a level population is a level line");
}

#[test]
fn a_span_in_a_still_picture_is_a_panel_for_each_generation() {
    let options = "--frame -1,-2,5,5 --cell-size 10 --no-caption --format png";
    let sheet = Image::from_png(&bytes(&format!("--pattern 3o! --generation 0..1 {options}")));
    let live = *Image::from_png(&bytes(&format!("--pattern 3o! {options}"))).colours().first().unwrap();
    assert_eq!(sheet.pixels.iter().filter(|&&pixel| pixel == live).count(), 6 * 81);
}

#[test]
fn an_explosion_ends_at_a_stated_limit() {
    assert!(error("154299 --rule Seeds --generation 1e12 --max-memory 1", 1).contains("1 MiB of memory; raise"));
    assert!(error("154299 --rule B2/S:T500,500 --generation 1e12 --max-seconds 1", 1).contains("--max-seconds"));
}

#[test]
fn bad_input_is_named() {
    for (arguments, cause) in [
        ("1 --generation 5e18", "limit of 4e18"),
        ("1 --generation -1", "negative"),
        ("1 --generation 9..3", "ends before it starts"),
        ("1 --generation 0..9 --step 0", "no step"),
        ("1 --generation 0..9 --format rle", "one generation"),
        ("1 --generation 0..1e6 --step 1 --format gif", "limit of 10000"),
        ("1 -o life.jpg", "jpg"),
        ("1 --plot", "--plot does not apply to text"),
        ("1 --size 0x5", "800x600"),
        ("1 --frame 0,0,0,5", "1 or more"),
        ("154299 --rule B3/S23:T5,5", "21x5"),
    ] {
        let message = error(arguments, 2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
