//! Choosing a built-in set, or defining one.

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::enumeration::{Naming, Plan};
use super::pattern::moved;
use super::start::{Allowance, Start};
use super::{CaseSet, built_in};
use crate::group::Points;
use crate::runtime::Memory;
use crate::{Error, ErrorCode, Goal, Limits, MemoScheme, Puzzle, Reader, move_list};

/// An algorithm set as users give it: the name of a built-in one, or a start and a goal.
///
/// ```
/// let text = r#"
///     start = "<U, R U R' U R U2 R'>"
///     goal = "oll"
///     names = { Sune = "R U R' U R U2 R'" }
/// "#;
/// let set = twistle::SetDefinition::from_toml(text)?.open(None, None, &Default::default())?;
/// assert_eq!((set.cases().len(), set.cases()[0].name()), (7, "Sune"));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SetDefinition {
    /// One of [`CaseSet::NAMES`], or with a start, any title.
    pub name: Option<String>,
    /// The states of the set: those that meet a [goal](Goal::parse), such as `f2l`; those that some
    /// sequences generate, as in `<U, R U R' U R U2 R'>`; or `any`.
    pub start: Option<String>,
    /// A name or a mask, for [`Goal::parse`]. The default is the solved state.
    pub goal: Option<String>,
    /// Whether a turn of U before and after is free. By default it is, if it keeps to the start
    /// and the goal.
    pub auf: Option<bool>,
    /// Names of cases, each with an algorithm that solves it. Serde reads and writes a map.
    #[serde(serialize_with = "as_map", deserialize_with = "in_order")]
    pub names: Vec<(String, String)>,
    /// For a set of 3-cycles, such as `corner-cycles`, the buffers, as [`MemoScheme::new`] takes them.
    pub buffers: Option<String>,
    /// For those sets, the letters that name the cases.
    pub letters: Option<String>,
}

impl SetDefinition {
    /// Returns the definition of a built-in set.
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// Reads a definition from TOML, whose keys are the fields.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let cause = text.lines().nth(line - 1).and_then(crate::definition::typographic);
            let cause = cause.unwrap_or_else(|| error.message().into());
            Error::new(ErrorCode::Syntax, format!("line {line}: {cause}"))
        })
    }

    /// Lists the cases, within a memory cap and the time and stop flag of `limits`.
    ///
    /// The puzzle is by default that of a built-in set, and otherwise the 3x3x3.
    pub fn open(
        &self,
        puzzle: Option<&Puzzle>,
        memory: Option<ByteSize>,
        limits: &Limits,
    ) -> Result<CaseSet, Error> {
        let cap = memory.map_or_else(|| Memory::measure().default_cap(), |cap| cap.0);
        let allowance = Allowance { bytes: cap / 2, deadline: limits.start() };
        let name = self.start.is_none().then(|| self.built_in_name()).transpose()?;
        let is_of_cycles = name.is_some_and(|name| name.ends_with("-cycles"));
        if !is_of_cycles && (self.buffers.is_some() || self.letters.is_some()) {
            let message =
                "only the sets of 3-cycles, such as corner-cycles, take buffers and letters";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let Some(name) = name else {
            let puzzle = puzzle.map_or_else(|| Puzzle::cube(3), |puzzle| Ok(puzzle.clone()))?;
            return self.plan(puzzle, allowance)?.list(memory, allowance);
        };
        let own = built_in::puzzle_of(name)?;
        if let Some(other) = puzzle.filter(|&puzzle| *puzzle != own) {
            let message = format!("{name} is a set of the {}, not of {}", own.name(), other.name());
            return Err(Error::new(ErrorCode::Definition, message));
        }
        if is_of_cycles {
            let scheme = MemoScheme::new(&own, self.buffers.as_deref(), self.letters.as_deref())?;
            return built_in::cycles(name, &own, &scheme);
        }
        built_in::plan(name, &own, allowance)?.list(memory, allowance)
    }

    fn built_in_name(&self) -> Result<&'static str, Error> {
        if self.goal.is_some() || self.auf.is_some() || !self.names.is_empty() {
            let message =
                "a set with its own goal, AUF or names needs a start, such as f2l or <R, U>";
            return Err(Error::new(ErrorCode::Definition, message));
        }
        let plain = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        let given = self.name.as_deref().unwrap_or_default();
        CaseSet::NAMES.iter().copied().find(|name| plain(name) == plain(given)).ok_or_else(|| {
            let message = format!(
                "there is no set {given:?}; there are {}, or give a start and a goal",
                CaseSet::NAMES.join(", ")
            );
            Error::new(ErrorCode::Syntax, message)
        })
    }

    fn plan(&self, puzzle: Puzzle, allowance: Allowance) -> Result<Plan, Error> {
        puzzle.check_is_group("a set of cases")?;
        let points = Points::new(&puzzle);
        let start = self.start(&puzzle, &points, allowance).map_err(|e| e.within("the start"))?;
        let goal = self.goal.as_deref().unwrap_or("solved");
        let (goal, palette) =
            read_goal(&puzzle, &points, goal).map_err(|e| e.within("the goal"))?;
        let read = |(name, alg): &(String, String)| {
            if name.trim().is_empty() || name.contains(char::is_control) {
                let message = format!("the name {name:?} is empty or has a control character");
                return Err(Error::new(ErrorCode::Syntax, message));
            }
            let alg = puzzle.parse_alg(alg).map_err(|e| e.within(format_args!("case {name:?}")))?;
            Ok((name.clone(), alg))
        };
        let names = self.names.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Plan {
            name: self.name.clone().unwrap_or_else(|| "this set".into()),
            namings: vec![Naming { palette: palette.clone(), names }],
            puzzle,
            start,
            palette,
            auf: self.auf,
            is_strict: true,
            goal,
        })
    }

    fn start(
        &self,
        puzzle: &Puzzle,
        points: &Points,
        allowance: Allowance,
    ) -> Result<Start, Error> {
        let text = self.start.as_deref().unwrap_or_default().trim();
        if text.starts_with(['<', '⟨']) {
            let algs = move_list(text).into_iter().map(|alg| puzzle.parse_alg(alg));
            return Start::generated(puzzle, algs.collect::<Result<_, _>>()?, allowance);
        }
        let mask = match text.eq_ignore_ascii_case("any") {
            true => vec![0; points.len()],
            false => moved(&read_goal(puzzle, points, text)?.1, &points.colors(&puzzle.solved())),
        };
        Start::keeping(puzzle, &mask, allowance)
    }
}

/// Returns a goal unless it is `solved`, and for each color of the puzzle the one that it sees.
fn read_goal(
    puzzle: &Puzzle,
    points: &Points,
    goal: &str,
) -> Result<(Option<Goal>, Vec<u32>), Error> {
    if goal.trim().eq_ignore_ascii_case("solved") {
        return Ok((None, (0..points.len() as u32).collect()));
    }
    let goal = Goal::parse(puzzle, goal, &Reader::new())?;
    if goal.generators().is_some() {
        let message = "it must be a mask, not a subgroup; a start takes a subgroup's moves in < >";
        return Err(Error::new(ErrorCode::Unsupported, message));
    }
    let outline = goal.outline(points, 1);
    let solved = moved(&outline.palette, &points.colors(&puzzle.solved()));
    if !outline.is_exact || outline.goals != [solved] {
        let message = "it must be a part of the solved state, with one pattern of what matters";
        return Err(Error::new(ErrorCode::Unsupported, message));
    }
    Ok((Some(goal), outline.palette))
}

fn as_map<S: Serializer>(names: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(names.iter().map(|(name, alg)| (name, alg)))
}

fn in_order<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, String)>, D::Error> {
    let entry = |(name, alg)| match alg {
        serde_json::Value::String(alg) => Ok((name, alg)),
        _ => Err(de::Error::custom(format!("the case {name:?} takes an algorithm as a string"))),
    };
    serde_json::Map::deserialize(from)?.into_iter().map(entry).collect()
}
