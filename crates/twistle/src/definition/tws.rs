//! twsearch's `.tws` definitions, and the blocks of its scramble files.

use super::moves::{Moves, role_by_name};
use super::rows::{Block, Listing, Pieces, Row, Set};
use super::text::{Text, quoted};
use super::{Parsed, pattern};
use crate::puzzle::{Numbering, Role};
use crate::{Error, ErrorCode, Puzzle, State};

/// The lines that hold words, each split at blanks. `#` starts a comment.
struct Lines<'a> {
    text: Text<'a>,
    rest: std::str::Lines<'a>,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Vec<&'a str>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.by_ref().map(|line| words(line).collect::<Vec<_>>()).find(|it| !it.is_empty())
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}');
    words.filter(|word| !word.is_empty()).take_while(|word| !word.starts_with('#'))
}

/// Returns the first word that is in no comment.
pub(super) fn first_word(text: &str) -> Option<&str> {
    text.lines().flat_map(words).next()
}

pub(super) fn read(text: Text) -> Result<Parsed, Error> {
    let mut lines = Lines { text, rest: text.whole.lines() };
    let (mut name, mut sets) = (None, Vec::new());
    let Pieces { layout, classes, numberings } = loop {
        let Some(line) = lines.next() else {
            let end = &text.whole[text.whole.trim_end().len()..];
            return Err(text.error(end, "the definition ends before its Solved block"));
        };
        match line[..] {
            ["Name", first, ..] if name.is_none() && sets.is_empty() => {
                name = Some([&[first], &line[2..]].concat().join(" "));
            }
            ["Set", name, size, orientations] => {
                let (size, orientations) = (lines.number(size)?, lines.number(orientations)?);
                sets.push(Set { at: name, name: name.into(), size, orientations });
            }
            [keyword @ ("Solved" | "StartState")] if !sets.is_empty() => {
                break lines.block(keyword)?.solved(&sets)?;
            }
            _ => return Err(lines.misplaced(line[0])),
        }
    };
    let mut moves = Moves::new(text, layout);
    let has_blocks = lines.rest.clone().any(|line| words(line).next() == Some("Block"));
    while let Some(line) = lines.next() {
        match line[..] {
            [keyword @ ("Move" | "MoveTransformation"), name] => {
                let mut block = lines.block(keyword)?;
                let pivots = if has_blocks { block.take_pivots(&numberings) } else { Vec::new() };
                let transform = block.transform(&moves.layout, &numberings)?;
                moves.add(name, name, transform, role_by_name(name))?;
                moves.add_pivots(pivots);
            }
            [keyword @ "Block"] => moves.blocks.push(lines.bandage(keyword, &numberings)?),
            [keyword @ "Illegal", set, place, _, ..] => {
                let set = lines.set(set, &numberings)?;
                let index = usize::from(lines.number(place)?).wrapping_sub(1);
                let entry = set.entries.get(index).ok_or_else(|| {
                    let (name, count) = (&set.name, set.entries.len());
                    text.error(place, format!("{name} has places 1 to {count}, not {place}"))
                })?;
                for word in &line[3..] {
                    moves.forbidden.push((keyword, entry.place, lines.piece(word, set)?));
                }
            }
            ["MoveAlias", name, old] => moves.derive(name, name, old, Role::Derived)?,
            // twsearch searches a sequence like any other move, and some puzzles rely on that.
            ["MoveSequence", name, _, ..] => {
                moves.derive(name, name, &line[2..].join(" "), role_by_name(name))?;
            }
            _ => return Err(lines.misplaced(line[0])),
        }
    }
    Ok((moves.finish(name.as_deref().unwrap_or("unnamed"), classes)?, Some(numberings)))
}

/// Reads one block of a scramble file, or returns `None` if the text starts none.
pub(super) fn read_scramble(puzzle: &Puzzle, text: Text) -> Option<Result<State, Error>> {
    let keyword = first_word(text.whole)?;
    let mut lines = Lines { text, rest: text.whole.lines() };
    let mut state = || {
        // The name is the rest of the line, unless that is plainly the block's contents.
        let line = lines.next().unwrap_or_default();
        if let Some(rest @ [_, ..]) = line.get(2..)
            && is_contents(puzzle, keyword, rest)
        {
            let message = format!("{keyword} takes a name, and its block starts on a new line");
            return Err(text.error(keyword, message));
        }
        let state = match keyword {
            "ScrambleAlg" => lines.scramble(keyword, puzzle)?,
            _ => pattern::state(puzzle, &lines.block(keyword)?)?,
        };
        match lines.next() {
            Some(line) => Err(text.error(line[0], "one state is wanted, but more follows End")),
            None => Ok(state),
        }
    };
    match keyword {
        "Scramble" | "ScrambleState" | "StartState" | "ScrambleAlg" => Some(state()),
        "CPOS" => {
            let message = "twsearch's compact positions (CPOS) are not supported";
            Some(Err(text.error_with_code(ErrorCode::Unsupported, keyword, message)))
        }
        _ => None,
    }
}

/// Returns whether `words` are moves, or a set's name and a whole row of numbers.
fn is_contents(puzzle: &Puzzle, keyword: &str, words: &[&str]) -> bool {
    if keyword == "ScrambleAlg" {
        return puzzle.parse_alg(&words.join(" ")).and_then(|alg| puzzle.check(&alg)).is_ok();
    }
    let numbers = words[1..].iter().take_while(|word| word.parse::<u16>().is_ok()).count();
    pattern::numberings(puzzle)
        .iter()
        .any(|set| set.name == words[0] && set.entries.len() <= numbers)
}

impl<'a> Lines<'a> {
    /// Returns the next line of the block that `keyword` opened, or `None` at its `End`.
    fn inside(&mut self, keyword: &str) -> Result<Option<Vec<&'a str>>, Error> {
        match self.next() {
            Some(line) if line == ["End"] => Ok(None),
            Some(line) if !matches!(line[0], "Move" | "MoveTransformation") => Ok(Some(line)),
            _ => Err(self.text.error(keyword, format!("this {keyword} block has no End"))),
        }
    }

    fn block(&mut self, keyword: &str) -> Result<Block<'a>, Error> {
        let text = self.text;
        let mut listings = Vec::<Listing>::new();
        let mut unfilled = None;
        let no_row = |name| text.error(name, format!("no row of pieces follows {}", quoted(name)));
        while let Some(line) = self.inside(keyword)? {
            let at = line[0];
            if !at.starts_with(|c: char| c.is_ascii_digit() || c == '?' || c == '-') {
                if line.len() > 1 {
                    return Err(text.error(at, "a set's name, a row of numbers or End is wanted"));
                }
                unfilled.replace(at).map_or(Ok(()), |name| Err(no_row(name)))?;
                continue;
            }
            let values = line.iter().map(|&word| (word != "?").then(|| self.number(word)));
            let row = Row { at, values: values.map(Option::transpose).collect::<Result<_, _>>()? };
            match (unfilled.take(), listings.last_mut()) {
                (Some(at), _) => {
                    let orbit = at.into();
                    listings.push(Listing { at, orbit, pieces: row, twists: None, moduli: None });
                }
                (None, Some(Listing { twists: twists @ None, .. })) => *twists = Some(row),
                _ => return Err(text.error(at, "one or two rows of numbers follow a set's name")),
            }
        }
        let first = u16::from(matches!(keyword, "Solved" | "Move" | "Scramble"));
        unfilled.map_or(Ok(Block { text, listings, first }), |name| Err(no_row(name)))
    }

    /// Reads the inside of ksolve's `Block`: names of sets, each followed by a row of its pieces.
    fn bandage(&mut self, keyword: &str, sets: &[Numbering]) -> Result<Vec<usize>, Error> {
        let mut pieces = Vec::new();
        while let Some(line) = self.inside(keyword)? {
            let [name] = line[..] else {
                return Err(self.text.error(line[0], "a set's name or End is wanted"));
            };
            let set = self.set(name, sets)?;
            let row = self.inside(keyword)?.ok_or_else(|| {
                self.text.error(name, format!("no row of pieces follows {}", quoted(name)))
            })?;
            for word in row {
                pieces.push(self.piece(word, set)?);
            }
        }
        Ok(pieces)
    }

    fn set<'s>(&self, name: &str, sets: &'s [Numbering]) -> Result<&'s Numbering, Error> {
        sets.iter().find(|set| set.name == name).ok_or_else(|| {
            let names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
            let message = format!("there is no orbit {}, only {}", quoted(name), names.join(", "));
            self.text.error(name, message)
        })
    }

    /// Reads a piece's number, counted from 1, and returns its first place when solved.
    fn piece(&self, word: &str, set: &Numbering) -> Result<usize, Error> {
        let number = self.number(word)?.checked_sub(1);
        let entry = set.entries.iter().find(|entry| Some(entry.number) == number);
        entry.map(|entry| entry.place).ok_or_else(|| {
            self.text.error(word, format!("{} has no piece {word}, counting from 1", set.name))
        })
    }

    fn scramble(&mut self, keyword: &str, puzzle: &Puzzle) -> Result<State, Error> {
        let (mut state, mut length) = (puzzle.solved(), 0_u64);
        while let Some(line) = self.inside(keyword)? {
            let locate = |error: Error| self.text.error_with_code(error.code(), line[0], error);
            let alg = puzzle.parse_alg(&line.join(" ")).map_err(locate)?;
            state = state.play(&alg).map_err(locate)?;
            length = length.saturating_add(alg.length());
        }
        Ok(state.with_scramble_length(length))
    }

    fn number(&self, word: &str) -> Result<u16, Error> {
        let message = || format!("{} is not a number from 0 to 65535", quoted(word));
        word.parse().map_err(|_| self.text.error(word, message()))
    }

    /// Says why a line that starts with `word` cannot stand where it does.
    fn misplaced(&self, word: &str) -> Error {
        let usage = match word {
            "Name" => "`Name NAME` comes once, at the start",
            "Set" => "`Set NAME PIECES ORIENTATIONS` comes before the Solved block",
            "Solved" | "StartState" => "one Solved or StartState, with no name, follows the sets",
            "Move" | "MoveTransformation" => "a move has one name, and follows the Solved block",
            "MoveAlias" => "`MoveAlias NEW OLD` follows the Solved block",
            "MoveSequence" => "`MoveSequence NAME MOVES` follows the Solved block",
            "Illegal" => "`Illegal SET PLACE PIECES` follows the Solved block",
            "Block" => "a Block has no name, and follows the Solved block",
            "ForbiddenPairs" | "ForbiddenGroups" | "MoveLimits" => {
                &format!("{word} is not supported: only the state may decide which moves are legal")
            }
            "Ignore" => "Ignore is not supported: give such pieces one number in the Solved block",
            _ if first_word(self.text.whole) == Some(word) => &format!(
                "{} starts no definition: TOML starts with `key =`, JSON with `{{`, GAP with \
                 `name :=`, and .tws with Name or Set",
                quoted(word)
            ),
            _ => &format!("{} is no keyword of a .tws definition", quoted(word)),
        };
        self.text.error(word, usage)
    }
}
