//! Reads a chain of steps, such as `eo[max=5] > dr[triggers=R,R U2 R] > htr > finish`.

use super::coordinate::{Aspect, EDGES};
use super::frame::AXES;
use super::pieces;
use super::reductions::{self, FromEo};
use super::stage::{Kind, MOST_MOVES, Stage};
use super::subset::Subsets;
use super::trigger::{Triggers, USUAL_FREE_MOVES};
use crate::cube3::MODEL;
use crate::goal::named;
use crate::{Error, ErrorCode, Goal, names};

const MOST_STEPS: usize = 12;
/// A name that begins with another comes before it.
const REDUCTIONS: [(&str, Kind); 9] = [
    ("eo", Kind::Eo),
    ("dr", Kind::Dr),
    ("htr", Kind::Htr),
    ("frls", Kind::FrLeavingSlice),
    ("fr", Kind::Fr),
    ("leaveslice", Kind::LeaveSlice),
    ("finls", Kind::LeaveSlice),
    ("finish", Kind::Finish),
    ("fin", Kind::Finish),
];
const NAMES: [&str; 10] =
    ["eo", "dr", "htr", "fr", "frls", "leave-slice", "finish", "cross", "f2l", "oll"];
const OPTIONS: [&str; 9] =
    ["max", "min", "keep", "switch", "triggers", "rzp", "subsets", "direct", "every"];

/// A step as it is named.
struct Link<'a> {
    name: &'a str,
    kind: Kind,
    axis: Option<usize>,
    /// For DR, the axis of the EO that it keeps.
    eo_axis: Option<usize>,
    /// For a step that solves pieces, its goal.
    pieces: Option<(Goal, Aspect)>,
    /// Each option, and its values.
    options: Vec<(String, Vec<&'a str>)>,
}

/// Returns the steps, and the goals of those that solve pieces. A neutral chain tries every axis.
pub(super) fn parse(text: &str, is_neutral: bool) -> Result<(Vec<Stage>, Vec<Goal>), Error> {
    if text.matches('>').count() >= MOST_STEPS {
        return Err(Error::new(
            ErrorCode::TooLarge,
            format!("a chain has at most {MOST_STEPS} steps"),
        ));
    }
    let mut links = text.split('>').map(Link::parse).collect::<Result<Vec<_>, _>>()?;
    if links.iter().any(|link| link.pieces.is_some()) {
        // Among such steps, EO is that on F/B, and keeps what is solved only if it says so.
        for link in
            links.iter_mut().filter(|it| it.kind == Kind::Eo && matches!(it.axis, None | Some(2)))
        {
            link.pieces = Some((Goal::named(&MODEL, "eo")?, Aspect::oriented(EDGES)));
            link.axis = Some(2);
        }
    }
    for pair in links.windows(2) {
        pair[1].check_follows(&pair[0])?;
    }
    let mut stages = Vec::new();
    for (at, link) in links.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| links[before].kind);
        let stage = link.stage(before, is_neutral && link.pieces.is_none());
        stages.push(stage.map_err(|error| error.within(format_args!("the step {}", link.name)))?);
    }
    Ok((stages, links.into_iter().filter_map(|link| Some(link.pieces?.0)).collect()))
}

fn syntax(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Syntax, message)
}

impl<'a> Link<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        let (name, options) = match text.trim().split_once('[') {
            None => (text.trim(), ""),
            Some((name, rest)) => (
                name.trim(),
                rest.strip_suffix(']').ok_or_else(|| {
                    syntax(format!("the options of the step {} must end with ]", name.trim()))
                })?,
            ),
        };
        if name.is_empty() {
            return Err(syntax(
                "a step is missing; write one or a chain, such as eo > dr > htr > finish",
            ));
        }
        let options = split_options(options);
        if let Some((kind, axis, eo_axis)) = reduction(name) {
            return Ok(Self { name, kind, axis, eo_axis, pieces: None, options });
        }
        let goal = Goal::named(&MODEL, name).map_err(|error| match name.contains('+') {
            true => error,
            false => unknown(name),
        })?;
        let aspect = pieces::aspect_of(&goal).filter(|&it| it != Aspect::NONE).ok_or_else(|| {
            let message = format!("{name} is no step, since a step solves pieces or orients them for F/B; solve takes it as a goal");
            Error::new(ErrorCode::Unsupported, message)
        })?;
        Ok(Self {
            name,
            kind: Kind::Pieces,
            axis: None,
            eo_axis: None,
            pieces: Some((goal, aspect)),
            options,
        })
    }

    fn check_follows(&self, before: &Self) -> Result<(), Error> {
        use Kind::{Dr, Eo, Finish, Fr, FrLeavingSlice, Htr, LeaveSlice, Pieces};
        let (name, other) = (self.name, before.name);
        let refuse = |message: String| Err(Error::new(ErrorCode::Unsupported, message));
        let undoes = |advice: &str| {
            refuse(format!("the step {name} undoes the step {other} before it{advice}"))
        };
        let needs =
            |steps: &str| refuse(format!("the step {name} comes after {steps}, not after {other}"));
        if let (Some((_, own)), Some((_, earlier))) = (&self.pieces, &before.pieces) {
            return match pieces::includes(*own, *earlier) {
                true => Ok(()),
                false => undoes(&format!("; {other}+{name} keeps it")),
            };
        }
        let differ = |a: Option<usize>, b: Option<usize>| a.zip(b).is_some_and(|(a, b)| a != b);
        match (before.kind, self.kind) {
            (Eo, Dr) => {
                let is_direct = self.options.iter().any(|(key, _)| key == "direct");
                let is_same_axis = self.axis.is_some() && self.axis == before.axis;
                if is_direct || is_same_axis || differ(self.eo_axis, before.axis) {
                    undoes("")
                } else {
                    Ok(())
                }
            }
            (Dr, Htr | LeaveSlice) | (Fr | FrLeavingSlice, LeaveSlice)
                if differ(self.axis, before.axis) =>
            {
                undoes(", which is on another axis")
            }
            (Dr, Htr | LeaveSlice | Finish)
            | (Htr, Fr | FrLeavingSlice | LeaveSlice | Finish)
            | (Fr, LeaveSlice | Finish)
            | (FrLeavingSlice, LeaveSlice) => Ok(()),
            (Eo, Htr) => needs("dr"),
            (Eo | Dr, Fr | FrLeavingSlice) => needs("htr"),
            (Eo | Pieces | FrLeavingSlice | LeaveSlice, Finish) | (Eo, LeaveSlice) => {
                needs("dr, htr or fr")
            }
            (earlier, later) if earlier == later && later != Pieces => {
                refuse(format!("the step {name} repeats the step {other} before it"))
            }
            _ => undoes(""),
        }
    }

    fn stage(&self, before: Option<Kind>, is_neutral: bool) -> Result<Stage, Error> {
        let axis = self.axis.filter(|_| !is_neutral);
        let has = |option: &str| self.options.iter().any(|(key, _)| key == option);
        let mut stage = match self.kind {
            Kind::Eo => reductions::eo(axis),
            Kind::Dr => {
                let from = match (self.eo_axis.filter(|_| !is_neutral), before) {
                    _ if has("direct") => FromEo::Never,
                    (Some(eo_axis), _) => FromEo::Axis(eo_axis),
                    (None, None) if self.eo_axis.is_none() && !has("triggers") => FromEo::IfPresent,
                    (None, _) => FromEo::Previous,
                };
                reductions::dr(axis, from)
            }
            Kind::Htr => reductions::htr(axis),
            Kind::Fr | Kind::FrLeavingSlice => reductions::fr(axis, self.kind != Kind::Fr),
            Kind::Finish | Kind::LeaveSlice => {
                reductions::finish(axis, self.kind != Kind::Finish, before)
            }
            Kind::Pieces => {
                pieces::stage(self.name, self.pieces.as_ref().expect("it has a goal").1)
            }
        };
        let (mut triggers, mut free_moves) = (None, None);
        for (key, values) in &self.options {
            let one = || match values[..] {
                [value] => Ok(value),
                _ => Err(syntax(format!("{key} takes one value, as in {key}=5"))),
            };
            let number = |least: usize, most: usize| {
                let number = one()?.parse().ok().filter(|it| (least..=most).contains(it));
                number.ok_or_else(|| {
                    syntax(format!("{key} takes a whole number from {least} to {most}"))
                })
            };
            match (&**key, self.kind) {
                ("max", _) => stage.most = Some(number(0, MOST_MOVES)?),
                ("min", _) => stage.least = number(0, MOST_MOVES)?,
                ("keep" | "limit", _) => stage.keep = Some(number(1, 10_000_000)?),
                ("switch" | "niss", _) => stage.switch = Some(one()?.parse()?),
                ("triggers", Kind::Dr) if !values.is_empty() && !has("direct") => {
                    triggers = Some(values)
                }
                ("rzp", Kind::Dr) if has("triggers") => free_moves = Some(number(0, MOST_MOVES)?),
                ("subsets", Kind::Dr | Kind::Htr) if !values.is_empty() => {
                    stage.subsets = Some(Subsets::parse(values)?)
                }
                ("direct", Kind::Dr) if values.is_empty() && self.eo_axis.is_none() => {}
                ("every", Kind::Eo | Kind::Dr | Kind::Htr) if values.is_empty() => {
                    stage.lists_every = true
                }
                _ => return Err(misplaced(key)),
            }
        }
        let free_moves = free_moves.unwrap_or(USUAL_FREE_MOVES);
        stage.triggers = triggers.map(|texts| Triggers::parse(texts, free_moves)).transpose()?;
        if stage.most.is_some_and(|most| most < stage.least) {
            return Err(syntax("min is more than max"));
        }
        Ok(stage)
    }
}

/// Reads a reduction's name into its kind, its axis, and the axis of a DR's EO.
fn reduction(name: &str) -> Option<(Kind, Option<usize>, Option<usize>)> {
    let key = name.to_lowercase().replace(['-', '_', ' '], "");
    let (rest, kind) =
        REDUCTIONS.iter().find_map(|&(name, kind)| Some((key.strip_prefix(name)?, kind)))?;
    let axis = |text: &str| match text {
        "" => Some(None),
        "lr" => Some(Some(1)),
        _ => AXES.iter().position(|&it| it == text).map(Some),
    };
    let (own, eo) = rest
        .split_once("eo")
        .filter(|it| kind == Kind::Dr && !it.1.is_empty())
        .unwrap_or((rest, ""));
    let (own, eo) = (axis(own)?, axis(eo)?);
    let is_valid = (own.is_none() || own != eo) && (kind != Kind::Finish || own.is_none());
    is_valid.then_some((kind, own, eo))
}

/// Splits `max=9, triggers=R, R U2 R; every`. After a comma, an item goes on the list before it,
/// unless it is an option.
fn split_options(text: &str) -> Vec<(String, Vec<&str>)> {
    let mut options = Vec::<(String, Vec<&str>)>::new();
    for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
        let key = item.split('=').next().unwrap_or(item).trim().to_lowercase();
        let list = options.last_mut().filter(|(key, _)| matches!(&**key, "triggers" | "subsets"));
        match (item.split_once('='), list) {
            (Some((_, value)), _) => options.push((key, vec![value.trim()])),
            (None, Some((_, values))) if !OPTIONS.contains(&&*key) => values.push(item),
            (None, _) => options.push((key, Vec::new())),
        }
    }
    options
}

fn unknown(name: &str) -> Error {
    let known = || NAMES.into_iter().chain(named::of_3x3x3().filter(|it| !NAMES.contains(it)));
    let labels = MODEL.layout().labels.iter().map(String::as_str);
    let near = names::suggestion(name, known().chain(labels));
    let known = known().collect::<Vec<_>>().join(", ");
    syntax(format!(
        "there is no step {name:?}{near}; there are {known}, and pieces, as in cross+FR+DFR"
    ))
}

fn misplaced(key: &str) -> Error {
    syntax(match key {
        "triggers" => "triggers are for dr from EO, as in dr[triggers=R, R U2 R]".into(),
        "rzp" => "rzp is for dr with triggers".into(),
        "subsets" => "subsets are for dr and htr, as in dr[subsets=4a1, 2c3 4e]".into(),
        "direct" => "direct is for dr without an EO, and has no value".into(),
        "every" => "every is for eo, dr and htr, and has no value".into(),
        _ => {
            let near = names::suggestion(key, OPTIONS.into_iter());
            format!("there is no option {key:?}{near}; there are {}", OPTIONS.join(", "))
        }
    })
}
