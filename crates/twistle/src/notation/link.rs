//! The moves in an alg.cubing.net or Twizzle link.
//!
//! The parameters, the puzzle descriptions and the megaminx's face names are those of cubing.js 0.56.

use super::scan::trim;
use super::{Alg, Dialect, Node, Vocabulary, parse, without_label};
use crate::{Error, ErrorCode};

/// alg.cubing.net's own escapes, in the order in which it undoes them.
const ESCAPES: [(&str, &str); 6] =
    [("-", "'"), ("&#45;", "-"), ("+", " "), ("&#2b;", "+"), ("_", " "), ("&#95;", "_")];
/// The megaminx's faces that Twizzle names otherwise: its name, and ours.
const TWIZZLE_FACES: [(&str, &str); 4] = [("FR", "DR"), ("FL", "DL"), ("DR", "DBR"), ("DL", "DBL")];
const SOLIDS: [&str; 4] = ["pyraminx", "skewb", "megaminx", "fto"];

#[derive(Debug, thiserror::Error)]
enum LinkError {
    #[error("only links to alg.cubing.net and twizzle.net are read")]
    UnknownSite,
    #[error("a link has no spaces; give it alone, as it was copied")]
    Spaced,
    #[error("this link holds no moves: it has no alg and no setup")]
    NoMoves,
    #[error("this link has more than one {0}")]
    Twice(&'static str),
    #[error("this link is for the puzzle {0:?}, not {1}; add --puzzle {0}")]
    OtherPuzzle(String, String),
    #[error(
        "this link is for the puzzle {0:?}, which is not built in; give the moves without the \
         link, and a definition of the puzzle as --puzzle"
    )]
    UnknownPuzzle(String),
    #[error("Twizzle reads {0} as one move, which the {1} lacks here")]
    UnknownMove(String, String),
}

impl From<LinkError> for Error {
    fn from(error: LinkError) -> Self {
        let code = match error {
            LinkError::OtherPuzzle(..) | LinkError::UnknownPuzzle(_) => ErrorCode::Definition,
            LinkError::UnknownMove(..) => ErrorCode::UnknownMove,
            _ => ErrorCode::Syntax,
        };
        Error::new(code, error)
    }
}

pub(crate) fn is_link(text: &str) -> bool {
    address(&without_label(text)).is_some()
}

/// Returns whether `text` is a link whose site plays the alg so that it ends at the setup.
pub(crate) fn ends_at_setup(text: &str) -> bool {
    let text = without_label(text);
    let Some(Ok(link)) = address(&text).map(Link::parse) else { return false };
    link.pairs.iter().any(|(key, value)| {
        matches!(
            (key.as_str(), value.as_str()),
            ("type", "alg" | "reconstruction-end-with-setup")
                | ("setup-anchor" | "experimental-setup-anchor", "end")
        )
    })
}

/// Returns a link from its host on, or `None` if `text` is no link.
pub(super) fn address(text: &str) -> Option<&str> {
    const HOSTS: [&str; 4] = ["alg.cubing.net", "alpha.twizzle.net", "twizzle.net", "www."];
    let text = trim(text);
    let text = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(text);
    let after = |start: &str| {
        text.split_at_checked(start.len()).filter(|parts| parts.0.eq_ignore_ascii_case(start))
    };
    match after("https://").or_else(|| after("http://")) {
        Some((_, address)) => Some(address),
        None => HOSTS.iter().any(|host| after(host).is_some()).then_some(text),
    }
}

struct Link {
    is_twizzle: bool,
    pairs: Vec<(String, String)>,
}

impl Link {
    fn parse(address: &str) -> Result<Self, LinkError> {
        let host = address.split(['/', '?']).next().unwrap_or_default().to_ascii_lowercase();
        let is_twizzle = match host.trim_start_matches("www.") {
            "alg.cubing.net" => false,
            host if host == "twizzle.net" || host.ends_with(".twizzle.net") => true,
            _ => return Err(LinkError::UnknownSite),
        };
        if address.contains(char::is_whitespace) {
            return Err(LinkError::Spaced);
        }
        let query = address.split_once('?').map_or("", |parts| parts.1);
        // A link copied out of a page's source has `&amp;`, and browsers leave `&#45;` as it is.
        let query = query.replace("&amp;", "&").replace("&#", "%26%23");
        let query = query.split('#').next().unwrap_or_default();
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Ok(Self { is_twizzle, pairs })
    }

    /// Returns the value of the one parameter among `keys`.
    fn value(&self, what: &'static str, keys: &[&str]) -> Result<Option<&str>, LinkError> {
        let mut values = self.pairs.iter().filter(|pair| keys.contains(&pair.0.as_str()));
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(LinkError::Twice(what)),
            (first, None) => Ok(first.map(|pair| pair.1.as_str())),
        }
    }

    /// Refuses a link for another puzzle than that of `dialect`.
    fn check_puzzle(&self, dialect: Dialect) -> Result<(), LinkError> {
        let keys = ["puzzle", "puzzle-description", "puzzlegeometry"];
        let Some(given) = self.value("puzzle", &keys)? else { return Ok(()) };
        let name = described(given).unwrap_or_else(|| given.to_ascii_lowercase());
        let name = if name == "square1" { "square-1".into() } else { name };
        let is_special = matches!(name.as_str(), "square-1" | "clock");
        let is_cube = |size| name == format!("{size}x{size}x{size}");
        let is_ours = [&name, given].iter().any(|it| it.eq_ignore_ascii_case(dialect.puzzle))
            || dialect.puzzle.strip_prefix("description: ") == Some(given)
            || matches!(dialect.vocabulary, Vocabulary::Cube(size) if is_cube(size));
        if is_ours {
            Ok(())
        } else if is_special || SOLIDS.contains(&name.as_str()) || (1..=100).any(is_cube) {
            Err(LinkError::OtherPuzzle(name, dialect.puzzle.into()))
        } else {
            Err(LinkError::UnknownPuzzle(given.chars().take(40).collect()))
        }
    }

    fn moves(&self, text: &str, dialect: Dialect) -> Result<Alg, Error> {
        // These sites have one notation, whatever the reader's options.
        let dialect = Dialect {
            special: dialect.special,
            ..Dialect::new(dialect.puzzle, dialect.vocabulary)
        };
        if !self.is_twizzle {
            let text = ESCAPES.iter().fold(text.to_owned(), |text, (a, b)| text.replace(a, b));
            return parse::moves(&text, dialect);
        }
        let Vocabulary::Listed(names) = dialect.vocabulary else {
            return parse::moves(text, dialect);
        };
        // A megaminx from cubing.js's own definition has Twizzle's names already.
        let alg = match dialect.puzzle == "megaminx" && names.has("DBR") && !names.has("FR") {
            true => parse::moves(&with_our_faces(text), dialect)?,
            false => parse::moves(text, dialect)?,
        };
        // Twizzle needs a space between moves, so its skewb's `UR` is not `U R`.
        match alg.find_nested(&mut joined_word) {
            Some(word) if SOLIDS.contains(&dialect.puzzle) => {
                Err(LinkError::UnknownMove(word, dialect.puzzle.into()).into())
            }
            _ => Ok(alg),
        }
    }
}

/// Returns the link's setup moves followed by its alg. Every move's span is `whole`.
pub(super) fn read(address: &str, dialect: Dialect, whole: u32) -> Result<Alg, Error> {
    let link = Link::parse(address)?;
    link.check_puzzle(dialect)?;
    let setup =
        link.value("setup", &["setup", "setup-alg", "experimental-setup-alg", "scramble"])?;
    let parts = [("setup", setup), ("alg", link.value("alg", &["alg"])?)];
    if parts.iter().all(|(_, moves)| moves.is_none()) {
        return Err(LinkError::NoMoves.into());
    }
    let mut alg = Alg::default();
    for (what, moves) in parts {
        let part = link.moves(moves.unwrap_or_default(), dialect);
        alg.nodes.extend(part.map_err(|error| error.within(format!("the link's {what}")))?.nodes);
    }
    alg.change_moves(&mut |step| step.span = 0..whole);
    Ok(alg)
}

/// Returns the first word of `alg` that was read as several moves, the first with no amount.
fn joined_word(alg: &Alg) -> Option<String> {
    let is_joined =
        |word: &&[Node]| matches!(word, [Node::Move(first), _, ..] if first.amount == 1);
    let moves = alg.words().find(is_joined)?.iter().filter_map(Node::as_move);
    Some(moves.take(8).map(ToString::to_string).collect())
}

/// Renames the megaminx's faces, and their rotations, from Twizzle's names to ours.
fn with_our_faces(text: &str) -> String {
    let is_between = |c: char| !c.is_ascii_alphabetic() && c != '_';
    let rename = |part: &str| {
        let name = part.trim_end_matches(is_between).trim_end_matches('v');
        let ours = TWIZZLE_FACES.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
        ours.to_owned() + &part[name.len()..]
    };
    text.split_inclusive(is_between).map(rename).collect()
}

/// Returns the built-in puzzle that a Twizzle description such as `c f 0.5 f 0` stands for: a solid,
/// and then the axis and the depth of each kind of cut.
fn described(description: &str) -> Option<String> {
    let words: Vec<&str> = description.split_whitespace().collect();
    let (&solid, cuts) = words.split_first()?;
    let axis = *cuts.first()?;
    let depth = |cut: &[&str]| match cut {
        [same, depth] if *same == axis => depth.parse::<f64>().ok(),
        _ => None,
    };
    let mut depths = cuts.chunks(2).map(depth).collect::<Option<Vec<f64>>>()?;
    depths.sort_by(f64::total_cmp);
    depths.dedup();
    let is_near = |depth: f64, wanted: f64| (depth - wanted).abs() < 0.01;
    match (solid, axis, &depths[..]) {
        ("c", "f", _) if depths.iter().all(|depth| (0.0..1.0).contains(depth)) => {
            let size = 2 * depths.len() + usize::from(depths[0] > 0.0);
            Some(format!("{size}x{size}x{size}"))
        }
        ("c", "v", [0.0]) => Some("skewb".into()),
        ("t", "v", &[layer, tip]) if is_near(layer, 1.0 / 3.0) && is_near(tip, 5.0 / 3.0) => {
            Some("pyraminx".into())
        }
        ("o", "f", &[depth]) if is_near(depth, 1.0 / 3.0) => Some("fto".into()),
        // Deeper cuts meet in the middle of an edge, and leave no edge pieces.
        ("d", "f", [depth]) if (0.63..1.0).contains(depth) => Some("megaminx".into()),
        _ => None,
    }
}
