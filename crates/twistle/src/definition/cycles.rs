//! Moves in cycle notation: `(1 2 3)(4 5:1)`.

use std::fmt::Write;
use std::sync::Arc;

use super::text::quoted;
use crate::Transform;
use crate::puzzle::{Layout, OrientedPiece};

/// Reads disjoint cycles. The piece in each place goes to the next, and gains that place's twist.
/// The places that are named come with the transform.
pub(super) fn read(text: &str, layout: &Arc<Layout>) -> Result<(Transform, Vec<usize>), String> {
    let mut transform = Transform::identity(layout);
    let mut named = vec![false; layout.len()];
    let mut rest = text.trim();
    while !rest.is_empty() {
        let Some((cycle, after)) = rest.strip_prefix('(').and_then(|it| it.split_once(')')) else {
            return Err(format!("a cycle such as (1 2 3) is wanted, not {}", quoted(rest)));
        };
        let mut stops = Vec::new();
        for word in words(cycle) {
            for (place, twist) in stops_in(word, layout)? {
                if std::mem::replace(&mut named[place], true) {
                    return Err(format!("place {} occurs twice", place + 1));
                }
                stops.push((place, twist));
            }
        }
        for (&(from, _), &(to, twist)) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            if !layout.orbit_of(from).places.contains(&to) {
                return Err(format!("places {} and {} are in different orbits", from + 1, to + 1));
            }
            transform.slots[to] = OrientedPiece { piece: from as u16, twist };
        }
        rest = after.trim_start();
    }
    Ok((transform, (0..named.len()).filter(|&place| named[place]).collect()))
}

/// Splits a list at blanks and commas.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Reads the number of one of `count` places, and returns its index.
pub(super) fn place(word: &str, count: usize) -> Result<usize, String> {
    let number = word.parse().ok().filter(|number| (1..=count).contains(number));
    let number = number.ok_or_else(|| format!("{} is no place from 1 to {count}", quoted(word)))?;
    Ok(number - 1)
}

/// Reads `7`, `7:2`, or a run such as `3..7` or `7..3`.
fn stops_in(word: &str, layout: &Layout) -> Result<Vec<(usize, u8)>, String> {
    if let Some((first, last)) = word.split_once("..") {
        let (first, last) = (place(first, layout.len())?, place(last, layout.len())?);
        let stop = |step| (if first < last { first + step } else { first - step }, 0);
        return Ok((0..=first.abs_diff(last)).map(stop).collect());
    }
    let (number, twist) = word.split_once(':').unwrap_or((word, "0"));
    let place = place(number, layout.len())?;
    let last = layout.orientations[place] - 1;
    match twist.parse() {
        Ok(twist) if twist <= last => Ok(vec![(place, twist)]),
        _ => Err(format!("place {number} has twists from 0 to {last}, not {}", quoted(twist))),
    }
}

/// Writes what [`read`] reads.
pub(super) fn write(transform: &Transform) -> String {
    let inverse = transform.inverse();
    let mut text = String::new();
    let mut written = vec![false; transform.slots.len()];
    for (start, &slot) in transform.slots.iter().enumerate() {
        if written[start] || slot == (OrientedPiece { piece: start as u16, twist: 0 }) {
            continue;
        }
        let (mut place, mut lead) = (start, '(');
        while !std::mem::replace(&mut written[place], true) {
            _ = match transform.slots[place].twist {
                0 => write!(text, "{lead}{}", place + 1),
                twist => write!(text, "{lead}{}:{twist}", place + 1),
            };
            (place, lead) = (inverse.slots[place].piece.into(), ' ');
        }
        text.push(')');
    }
    text
}
