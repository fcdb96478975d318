//! twistle's own form of definition, which is TOML. `docs/puzzles.md` defines it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::moves::Moves;
use super::text::{Text, quoted};
use super::toml_value::{self, Table, Value};
use super::{Parsed, cycles};
use crate::puzzle::diagram::{Board, Diagram, Point};
use crate::puzzle::{Generator, Layout, PieceClass, Role, check_label, classes_by_label};
use crate::{Error, Puzzle};

const KEYS: &[&str] = &[
    "name",
    "pieces",
    "orientations",
    "noun",
    "orbits",
    "moves",
    "one-way",
    "rotations",
    "derived-moves",
    "blocks",
    "illegal",
    "colors",
    "layout",
    "shape",
];
const ORBIT_KEYS: &[&str] = &["pieces", "orientations", "noun"];
/// Bounds a picture, whose tokens are 1 wide.
const MAX_COORDINATE: f64 = 1000.0;

pub(super) fn read(text: Text) -> Result<Parsed, Error> {
    let document = toml_value::parse(text)?;
    let root = Value::root(text, &document).table()?.only(KEYS)?;
    read_puzzle(text, &root).map_err(|error| match quoted_count(&root) {
        Some(cause) => error.advising(cause),
        None => error,
    })
}

/// Describes a `pieces = "5"`. That is valid, as one piece with a label, but explains most errors.
fn quoted_count(root: &Table) -> Option<String> {
    let orbits = root.get("orbits").and_then(|orbits| orbits.array().ok()).unwrap_or_default();
    let of_orbits = orbits.into_iter().filter_map(|orbit| orbit.table().ok()?.get("pieces"));
    let mut values = root.get("pieces").into_iter().chain(of_orbits);
    let count =
        values.find_map(|it| it.inner.as_str()?.trim().parse::<u16>().ok().filter(|&n| n > 1))?;
    Some(format!(
        "pieces = \"{count}\" is one piece with the label {count}; for {count} pieces, write \
         pieces = {count} without quotes"
    ))
}

fn read_puzzle<'a>(text: Text<'a>, root: &Table<'a>) -> Result<Parsed, Error> {
    let listed = root.required("moves")?.table()?.entries;
    let (derived, colors) = (root.under("derived-moves")?, root.under("colors")?);
    // TOML puts a key into the table whose heading it follows, which is easily missed.
    if let Some(stray) = listed.iter().chain(&derived).find(|it| is_misplaced(it)) {
        return Err(stray.error("this key belongs before the first [heading]"));
    }
    let layout = orbits(root)?;
    let (classes, board) = (classes_by_label(&layout)?, board(root, &colors, &layout)?);
    let roles = roles(root, &listed)?;
    let mut moves = Moves::new(text, layout);
    for value in listed {
        let (transform, named) =
            cycles::read(value.string()?, &moves.layout).map_err(|it| value.error(it))?;
        moves.add(value.at, value.key, transform, roles[value.key])?;
        moves.add_pivots(named);
    }
    for value in derived {
        moves.derive(value.at, value.key, value.string()?, Role::Derived)?;
    }
    for value in root.get("blocks").map_or(Ok(Vec::new()), Value::array)? {
        moves.blocks.push(block(value.string()?, &classes).map_err(|why| value.error(why))?);
    }
    for value in root.under("illegal")? {
        let layout = &moves.layout;
        let place = cycles::place(value.key, layout.len()).map_err(|why| value.error(why))?;
        for label in cycles::words(value.string()?) {
            let piece = layout.orbit_of(place).places().find(|&at| layout.labels[at] == label);
            let piece = piece.ok_or_else(|| {
                value.error(format!("no piece of this place's orbit is labelled {}", quoted(label)))
            })?;
            moves.forbidden.push((value.at, place, piece));
        }
    }
    let name = root.get("name").map_or(Ok("unnamed"), Value::string)?;
    Ok((moves.finish(name, classes)?.with_diagram(Diagram::Board(board)), None))
}

/// Reads the places whose pieces are bandaged together when solved.
fn block(text: &str, classes: &[PieceClass]) -> Result<Vec<usize>, String> {
    let places = cycles::words(text).map(|word| cycles::place(word, classes.len()));
    let places: BTreeSet<usize> = places.collect::<Result<_, _>>()?;
    let pieces: HashSet<u16> = places.iter().map(|&at| classes[at].representative).collect();
    let is_left_out =
        |at: &usize| pieces.contains(&classes[*at].representative) && !places.contains(at);
    match (0..classes.len()).find(is_left_out) {
        _ if places.len() < 2 => Err("a block needs at least two places".into()),
        Some(place) => Err(format!(
            "the piece in place {} is not in this block, but is identical to one that is; give it \
             another label",
            place + 1
        )),
        None => Ok(places.into_iter().collect()),
    }
}

fn is_misplaced(entry: &Value) -> bool {
    let is_cycles = |text: &str| text.is_empty() || text.trim_start().starts_with('(');
    KEYS.contains(&entry.key) && !entry.inner.as_str().is_some_and(is_cycles)
}

fn orbits(root: &Table) -> Result<Layout, Error> {
    let mut layout = Layout::default();
    let Some(orbits) = root.get("orbits") else {
        return add_orbit(&mut layout, root).map(|()| layout);
    };
    if let Some(stray) = ORBIT_KEYS.iter().find_map(|key| root.get(key)) {
        return Err(stray.error("beside [[orbits]], this key belongs in each orbit"));
    }
    for orbit in orbits.array()? {
        add_orbit(&mut layout, &orbit.table()?.only(ORBIT_KEYS)?)?;
    }
    if layout.orbits.is_empty() { Err(orbits.wants("an orbit")) } else { Ok(layout) }
}

fn add_orbit(layout: &mut Layout, orbit: &Table) -> Result<(), Error> {
    let (pieces, room) = (orbit.required("pieces")?, Layout::MAX_PLACES - layout.len());
    let labels = match pieces.inner.as_str() {
        Some(text) => labels(text, room).map_err(|why| pieces.error(why))?,
        None if pieces.inner.is_array() => return Err(pieces.wants("text such as \"a a b\"")),
        None => (1..=pieces.count(room)?).map(|it| (layout.len() + it).to_string()).collect(),
    };
    let orientations = orbit.get("orientations").map_or(Ok(1), |value| value.count(255))?;
    let noun = orbit.get("noun").map_or(Ok("piece"), Value::string)?;
    layout.push_orbit(&noun.replace(char::is_control, " "), labels, orientations as u8);
    Ok(())
}

/// Reads up to `room` labels, where `red*3` is `red red red`.
fn labels(text: &str, room: usize) -> Result<Vec<String>, String> {
    let mut labels = Vec::new();
    for word in cycles::words(text) {
        let (label, count) = word.split_once('*').unwrap_or((word, "1"));
        check_label(label).map_err(|error| error.to_string())?;
        match count.parse::<usize>() {
            Err(_) | Ok(0) => return Err(format!("{} must repeat as in red*3", quoted(word))),
            Ok(count) if count > room - labels.len() => {
                return Err(format!("a puzzle may have at most {} places", Layout::MAX_PLACES));
            }
            Ok(count) => labels.extend(std::iter::repeat_n(label.into(), count)),
        }
    }
    if labels.is_empty() { Err("there are no labels".into()) } else { Ok(labels) }
}

fn roles<'a>(root: &Table<'a>, moves: &[Value<'a>]) -> Result<HashMap<&'a str, Role>, Error> {
    let mut roles: HashMap<_, _> = moves.iter().map(|value| (value.key, Role::TwoWay)).collect();
    for (key, role) in [("rotations", Role::Rotation), ("one-way", Role::OneWay)] {
        let Some(list) = root.get(key) else { continue };
        if let (Role::OneWay, Some(all)) = (role, list.inner.as_bool()) {
            roles.values_mut().filter(|it| all && **it == Role::TwoWay).for_each(|it| *it = role);
            continue;
        }
        for item in list.array()? {
            let name = item.string()?;
            match roles.get_mut(name) {
                Some(known @ Role::TwoWay) => *known = role,
                Some(_) => return Err(item.error(format!("{} is listed twice", quoted(name)))),
                None => return Err(item.error(format!("{} is not in [moves]", quoted(name)))),
            }
        }
    }
    Ok(roles)
}

fn board(root: &Table, colors: &[Value], layout: &Layout) -> Result<Board, Error> {
    let mut board = Board::default();
    let labels: HashSet<&str> = layout.labels.iter().map(String::as_str).collect();
    for value in colors {
        if !labels.contains(value.key) {
            return Err(value.error("no piece has this label"));
        }
        let color = value.string()?.parse().map_err(|error| value.error(error))?;
        board.colors.insert(value.key.into(), color);
    }
    if let Some(shape) = root.get("shape") {
        board.is_round = match shape.string()? {
            "square" => false,
            "circle" => true,
            _ => return Err(shape.wants("\"square\" or \"circle\"")),
        };
    }
    if let Some(value) = root.get("layout") {
        board.spots = match value.inner.as_str() {
            Some(grid) => spots_in_grid(grid, layout.len()).map_err(|why| value.error(why))?,
            None => value.array()?.into_iter().map(spot).collect::<Result<_, _>>()?,
        };
        check_spots(&board.spots, layout.len()).map_err(|why| value.error(why))?;
    }
    Ok(board)
}

fn spots_in_grid(grid: &str, places: usize) -> Result<Vec<Point>, String> {
    let mut spots = vec![None; places];
    for (y, line) in grid.lines().enumerate() {
        for (x, word) in cycles::words(line).enumerate().filter(|&(_, word)| word != ".") {
            if spots[cycles::place(word, places)?].replace([x as f64, y as f64]).is_some() {
                return Err(format!("place {word} occurs twice"));
            }
        }
    }
    let found = |(spot, number): (Option<Point>, usize)| {
        spot.ok_or_else(|| format!("place {number} is missing"))
    };
    spots.into_iter().zip(1..).map(found).collect()
}

fn spot(value: Value) -> Result<Point, Error> {
    let numbers = value.array().unwrap_or_default().into_iter().map(Value::number);
    let spot = numbers.collect::<Option<Vec<f64>>>().and_then(|it| it.try_into().ok());
    spot.ok_or_else(|| value.wants("a pair of numbers such as [2, 0.5]"))
}

/// Checks that every token can be seen.
fn check_spots(spots: &[Point], places: usize) -> Result<(), String> {
    if spots.len() != places {
        return Err(format!("there are {places} places, but {} points", spots.len()));
    }
    // Any two points in one square of this grid are too close, so it holds one at most.
    let mut grid = HashMap::<[i32; 2], usize>::new();
    for (place, spot) in spots.iter().enumerate() {
        if !spot.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            return Err(format!("place {} lies beyond {MAX_COORDINATE}", place + 1));
        }
        let [x, y] = spot.map(|coordinate| (2.0 * coordinate).floor() as i32);
        let around = (0..25).filter_map(|step| grid.get(&[x + step % 5 - 2, y + step / 5 - 2]));
        let distance = |other: usize| (spots[other][0] - spot[0]).hypot(spots[other][1] - spot[1]);
        if let Some(other) = around.copied().find(|&other| distance(other) < 0.75) {
            return Err(format!("places {} and {} are less than 0.75 apart", other + 1, place + 1));
        }
        grid.insert([x, y], place);
    }
    Ok(())
}

/// Writes a puzzle that a [`PuzzleBuilder`](crate::PuzzleBuilder) made.
pub(super) fn write(puzzle: &Puzzle, names: &[String], generators: &[Generator]) -> String {
    // But for one control character, a JSON string is a TOML string.
    let string = |text: &str| serde_json::Value::from(text).to_string().replace('\x7F', " ");
    let moves = || names.iter().map(|name| string(name)).zip(generators);
    let one_way: Vec<_> = moves().filter(|it| it.1.role == Role::OneWay).map(|it| it.0).collect();
    let mut text =
        format!("name = {}\none-way = [{}]\n", string(puzzle.name()), one_way.join(", "));
    for orbit in &puzzle.layout().orbits {
        let labels = puzzle.layout().labels[orbit.places.clone()].join(" ");
        text += &format!("\n[[orbits]]\nnoun = {}\n", string(&orbit.noun));
        text += &format!("pieces = \"{labels}\"\norientations = {}\n", orbit.orientations);
    }
    text += "\n[moves]\n";
    for (name, generator) in moves() {
        text += &format!("{name} = \"{}\"\n", cycles::write(&generator.transform));
    }
    text
}
