//! Moves that a state forbids: bandaged pieces, and pieces that some places may not hold.
//!
//! A [`Transform`] still says where each piece would go, but only [`State::play`] knows whether it
//! may. Which moves are legal depends on the state's shape alone, so the sequences that keep a shape
//! form a group, while the moves themselves do not.

use std::collections::HashMap;

use super::{Mechanism, OrientedPiece, Puzzle, Role, State, Transform};
use crate::notation::{MAX_MOVES, Move, Node, in_order};
use crate::{Alg, Error, ErrorCode};

/// The rules of a puzzle whose moves can be blocked. A piece is named by its class's representative.
#[derive(PartialEq)]
pub(crate) struct Blocking {
    /// For each piece, the least piece that it is bandaged to, itself included.
    pub bandages: Vec<u16>,
    /// Each place with a piece that it may not hold, in rising order.
    pub forbidden: Vec<(u16, u16)>,
    /// One for each listed move.
    pub footprints: Vec<Footprint>,
}

/// What a move carries along.
#[derive(PartialEq)]
pub(crate) enum Footprint {
    /// Whether it shifts or twists each place. Every power of it does the same.
    Places(Vec<bool>),
    /// It stands for these moves, each an index and an amount, and all must be legal in turn.
    Sequence(Vec<(usize, i64)>),
}

/// All of a state that decides which moves are legal, now and after any moves: for each place, the
/// first place that it is bandaged to, and the first piece that has the same places forbidden.
pub(crate) type Shape = Vec<[u16; 2]>;

impl Footprint {
    /// Returns the places that `transform` changes, and `pivots`, which turn without showing it.
    pub fn of(transform: &Transform, pivots: &[usize]) -> Self {
        let is_changed = |(&slot, piece)| slot != OrientedPiece { piece, twist: 0 };
        let mut places: Vec<bool> =
            transform.slots.iter().zip(0..=u16::MAX).map(is_changed).collect();
        for &pivot in pivots {
            places[pivot] = true;
        }
        Self::Places(places)
    }
}

impl Blocking {
    /// `blocks` lists pieces that move together. Blocks that share a piece are one bandage.
    pub fn new(
        pieces: usize,
        blocks: &[Vec<u16>],
        mut forbidden: Vec<(u16, u16)>,
        footprints: Vec<Footprint>,
    ) -> Self {
        fn root(parents: &mut [u16], mut piece: u16) -> u16 {
            while parents[usize::from(piece)] != piece {
                let grandparent = parents[usize::from(parents[usize::from(piece)])];
                parents[usize::from(piece)] = grandparent;
                piece = grandparent;
            }
            piece
        }
        let mut parents: Vec<u16> = (0..pieces as u16).collect();
        for pair in blocks.iter().flat_map(|block| block.windows(2)) {
            let [a, b] = [pair[0], pair[1]].map(|piece| root(&mut parents, piece));
            parents[usize::from(a.max(b))] = a.min(b);
        }
        let mut is_listed = vec![false; pieces];
        for &piece in blocks.iter().flatten() {
            is_listed[usize::from(piece)] = true;
        }
        let bandage = |piece: u16| match is_listed[usize::from(piece)] {
            true => root(&mut parents, piece),
            false => Self::LOOSE,
        };
        let bandages = (0..pieces as u16).map(bandage).collect();
        forbidden.sort_unstable();
        forbidden.dedup();
        Self { bandages, forbidden, footprints }
    }

    /// The bandage of a piece that has none.
    pub const LOOSE: u16 = u16::MAX;

    /// Returns two places that are bandaged together, of which only one is among `places`.
    fn split(&self, state: &State, places: &[bool]) -> Option<[usize; 2]> {
        let mut firsts = vec![usize::MAX; places.len()];
        state.slots().iter().enumerate().find_map(|(place, slot)| {
            let first = firsts.get_mut(usize::from(self.bandages[usize::from(slot.piece)]))?;
            *first = place.min(*first);
            (places[*first] != places[place]).then_some([*first, place])
        })
    }

    /// Returns a place that holds a piece which it may not.
    pub fn misplaced(&self, state: &State) -> Option<usize> {
        let is_there = |&&(place, piece): &&_| state.slots()[usize::from(place)].piece == piece;
        self.forbidden.iter().find(is_there).map(|&(place, _)| place.into())
    }

    /// Returns the function that gives a state's shape.
    pub fn shapes(&self) -> impl Fn(&State) -> Shape {
        let mut barred = vec![Vec::new(); self.bandages.len()];
        for &(place, piece) in &self.forbidden {
            barred[usize::from(piece)].push(place);
        }
        let mut firsts = HashMap::new();
        let kinds = barred.into_iter().zip(0..=u16::MAX);
        let kinds: Vec<u16> = kinds.map(|(at, it)| *firsts.entry(at).or_insert(it)).collect();
        move |state| {
            let mut firsts = vec![u16::MAX; kinds.len()];
            let entry = |(slot, place): (&OrientedPiece, u16)| {
                let piece = usize::from(slot.piece);
                let first = firsts.get_mut(usize::from(self.bandages[piece])).map(|first| {
                    *first = place.min(*first);
                    *first
                });
                [first.unwrap_or(place), kinds[piece]]
            };
            state.slots().iter().zip(0..=u16::MAX).map(entry).collect()
        }
    }
}

impl Puzzle {
    /// Returns whether some states forbid some moves, as on the Square-1 or a bandaged cube.
    pub fn has_blocked_moves(&self) -> bool {
        self.blocking().is_some()
    }

    /// Refuses a puzzle with blocked moves for `work` that needs its moves to form a group.
    pub(crate) fn check_is_group(&self, work: &str) -> Result<(), Error> {
        if !self.has_blocked_moves() {
            return Ok(());
        }
        let message = format!(
            "{work} needs moves that form a group, and those of {} do not: some states block them",
            self.name()
        );
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    /// Refuses `alg` as the generator of a group, unless it takes the solved shape to itself.
    pub(crate) fn check_keeps_shape(&self, alg: &Alg) -> Result<(), Error> {
        let Some(blocking) = self.blocking() else { return Ok(()) };
        let (shape, solved) = (blocking.shapes(), self.solved());
        if solved.play(alg).is_ok_and(|state| shape(&state) == shape(&solved)) {
            return Ok(());
        }
        let message = format!(
            "it does not keep the shape of {}, so these moves form no group: which of them are \
             legal depends on the state; sequences that keep the shape form one, and distances \
             counts the states",
            self.name()
        );
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    /// Refuses `alg` if it cannot be repeated until the solved puzzle is back, and so has no order.
    pub(crate) fn check_repeats(&self, alg: &Alg) -> Result<(), Error> {
        let Some(blocking) = self.blocking() else { return Ok(()) };
        let (shape, solved) = (blocking.shapes(), self.solved());
        let home = shape(&solved);
        let mut player = Player { blocking, state: solved, number: 0, work: 0 };
        for repeat in 1_u64.. {
            player.number = 0;
            player.sequence(alg, 1).map_err(|error| match error.code() {
                ErrorCode::Blocked if repeat > 1 => {
                    error.advising(format!("that is in repeat {repeat}, so there is no order"))
                }
                _ => error,
            })?;
            if shape(&player.state) == home {
                break;
            }
        }
        Ok(())
    }
}

impl State {
    /// Returns the state after `alg`, or points at a move that the puzzle lacks or that is blocked.
    ///
    /// [`State::apply`] does not ask whether moves are legal. On most puzzles the two agree.
    ///
    /// ```
    /// let square = twistle::Puzzle::named("square-1")?;
    /// let error = square.solved().play(&square.parse_alg("(2,0) /")?).unwrap_err();
    /// assert_eq!((error.code().as_str(), error.span()), ("blocked", Some(6..7)));
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn play(&self, alg: &Alg) -> Result<Self, Error> {
        let Some(blocking) = self.puzzle().blocking() else {
            return Ok(self.apply(&self.puzzle().transform(alg)?));
        };
        self.puzzle().check(alg)?;
        let mut player = Player { blocking, state: self.clone(), number: 0, work: 0 };
        player.sequence(alg, 1)?;
        Ok(player.state)
    }

    /// Returns the state after `alg` is repeated, or undone if `repeats` is negative. The errors are
    /// those of [`State::play`].
    pub fn play_repeated(&self, alg: &Alg, repeats: i64) -> Result<Self, Error> {
        let Some(blocking) = self.puzzle().blocking() else {
            return Ok(self.apply(&self.puzzle().transform(alg)?.pow(repeats)));
        };
        self.puzzle().check(alg)?;
        let mut player = Player { blocking, state: self.clone(), number: 0, work: 0 };
        player.repeat(repeats, |player| player.sequence(alg, repeats.signum()))?;
        Ok(player.state)
    }

    /// Returns those of the puzzle's usual moves that can be made now: each once, and each undone.
    ///
    /// ```
    /// let state = twistle::Puzzle::named("square-1")?.parse_state("(2,0)")?;
    /// let moves: Vec<String> = state.legal_moves().iter().map(ToString::to_string).collect();
    /// assert_eq!(moves, ["(1,0)", "(-1,0)", "(0,1)", "(0,-1)"]);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Alg> {
        let puzzle = self.puzzle();
        let mut moves = Vec::new();
        for step in super::usual_moves(puzzle).into_iter().map(|name| puzzle.move_named(name)) {
            let is_one_way = match (puzzle.mechanism(), puzzle.index_of(&step)) {
                (Mechanism::Listed { generators, .. }, Some(at)) => {
                    generators[at].role == Role::OneWay
                        || generators[at].transform.pow(2).is_identity()
                }
                _ => false,
            };
            let inverse = (!is_one_way).then(|| Move { amount: -1, ..step.clone() });
            moves.extend([step].into_iter().chain(inverse).map(|it| Alg::from_moves([it])));
        }
        moves.retain(|alg| self.play(alg).is_ok());
        moves
    }

    /// Describes the piece in a place, as in `edge 3`.
    pub(super) fn piece_at(&self, place: usize) -> String {
        let layout = self.puzzle().layout();
        let label = &layout.labels[usize::from(self.slots()[place].piece)];
        format!("{} {label}", layout.orbit_of(place).noun)
    }
}

/// Makes moves one at a time.
struct Player<'a> {
    blocking: &'a Blocking,
    state: State,
    /// How many moves have been made, with repeats written out.
    number: u64,
    /// How many places have been looked at.
    work: usize,
}

impl Player<'_> {
    fn sequence(&mut self, alg: &Alg, sign: i64) -> Result<(), Error> {
        in_order(alg.nodes.iter(), sign).try_for_each(|node| match node {
            Node::Move(step) => self.written(step, sign),
            Node::Group(group) if group.length == 0 => Ok(()),
            Node::Group(group) => self.repeat(group.amount, |player| {
                let sign = sign * group.amount.signum();
                in_order(group.parts(), sign).try_for_each(|(part, times)| {
                    (0..times.abs()).try_for_each(|_| player.sequence(part, sign * times.signum()))
                })
            }),
        })
    }

    /// Calls `once` as often as the size of `amount`, but skips whole cycles back to the start.
    fn repeat(
        &mut self,
        amount: i64,
        once: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (start, number) = (self.state.clone(), self.number);
        let (mut left, mut done) = (amount.unsigned_abs(), 0);
        while left > 0 {
            once(self)?;
            (left, done) = (left - 1, done + 1);
            if left >= done && self.state == start {
                let skipped = (self.number - number).saturating_mul(left / done);
                self.number = self.number.saturating_add(skipped);
                left %= done;
            }
        }
        Ok(())
    }

    fn written(&mut self, step: &Move, sign: i64) -> Result<(), Error> {
        let index = self.state.puzzle().index_of(step).expect("the move has been checked");
        let number = self.number.saturating_add(1);
        let made = self.listed(index, sign * step.amount).and_then(|()| {
            let Some(place) = self.blocking.misplaced(&self.state) else { return Ok(()) };
            let (piece, number) = (self.state.piece_at(place), place + 1);
            let reason = format!("it would bring {piece} to place {number}, which may not hold it");
            Err(Error::new(ErrorCode::Blocked, reason))
        });
        self.number = number;
        made.map_err(|error| {
            let made = Move { amount: sign * step.amount, ..step.clone() };
            step.locate(match error.code() {
                ErrorCode::Blocked => error.within(format!("move {number}, {made}, is blocked")),
                _ => error,
            })
        })
    }

    fn listed(&mut self, index: usize, amount: i64) -> Result<(), Error> {
        const MOST_WORK: usize = 32 * MAX_MOVES;
        self.work += self.state.slots().len().max(32);
        if self.work > MOST_WORK {
            let message = "this is too long to check that no move is blocked";
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let (blocking, sign) = (self.blocking, amount.signum());
        let places = match &blocking.footprints[index] {
            _ if amount == 0 => return Ok(()),
            Footprint::Places(places) => places,
            Footprint::Sequence(parts) => {
                return self.repeat(amount, |player| {
                    in_order(parts.iter(), sign).try_for_each(|it| player.listed(it.0, sign * it.1))
                });
            }
        };
        if let Some(ends) = blocking.split(&self.state, places) {
            let reason = match ends.map(|place| self.state.piece_at(place)) {
                [one, other] if one == other => format!("it would cut through {one}"),
                [one, other] => format!("it would separate {one} from {other}"),
            };
            return Err(Error::new(ErrorCode::Blocked, reason));
        }
        let Mechanism::Listed { generators, .. } = self.state.puzzle().mechanism() else {
            unreachable!("only listed moves are blocked")
        };
        self.state = self.state.apply(&generators[index].transform.pow(amount));
        Ok(())
    }
}
