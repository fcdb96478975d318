//! A list of solutions, at two bytes a move.

use std::sync::OnceLock;

use crate::Alg;
use crate::notation::{Group, Move, Node};

/// In place of a move, this opens the round brackets that end a solution of steps.
pub(super) const INVERSE: u16 = u16::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct SolutionList {
    /// Each move that occurs, once.
    moves: Vec<Move>,
    /// Each solution, as indexes of moves.
    items: Vec<Box<[u16]>>,
    /// An `Alg` takes fifty times the memory, so only a caller who asks for those gets them.
    algs: OnceLock<Vec<Alg>>,
}

impl SolutionList {
    pub fn new(moves: Vec<Move>, items: Vec<Box<[u16]>>) -> Self {
        Self { moves, items, algs: OnceLock::new() }
    }

    /// Estimates the memory of one solution: as a path, in the list, and as a front end's text.
    pub fn bytes_a_solution(length: usize) -> u64 {
        16 * length as u64 + 200
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Alg> {
        let step = |&index: &u16| self.moves[usize::from(index)].clone();
        self.items.iter().map(move |item| {
            let mut sides =
                item.split(|&it| it == INVERSE).map(|it| Alg::from_moves(it.iter().map(step)));
            let mut alg = sides.next().unwrap_or_default();
            alg.nodes.extend(sides.map(|inverse| Group::new(inverse, None, 1).into()));
            alg
        })
    }

    /// Returns what each [`Alg`] prints, without making it.
    pub fn texts(&self) -> Vec<String> {
        let name = |step: &Move| Alg::from_moves([step.clone()]).to_string();
        let names: Vec<_> = self.moves.iter().map(name).collect();
        let text = |item: &[u16]| {
            let mut text = String::with_capacity(3 * item.len() + 1);
            for &index in item {
                if !text.is_empty() && !text.ends_with('(') {
                    text.push(' ');
                }
                text += if index == INVERSE { "(" } else { &names[usize::from(index)] };
            }
            if item.contains(&INVERSE) {
                text.push(')');
            }
            text
        };
        self.items.iter().map(|item| text(item)).collect()
    }

    pub fn algs(&self) -> &[Alg] {
        self.algs.get_or_init(|| self.iter().collect())
    }

    fn index(&mut self, node: Node) -> u16 {
        let Node::Move(new) = node else { unreachable!("a solution has no brackets") };
        let is_same = |old: &Move| {
            (old.amount, old.layers, &old.family) == (new.amount, new.layers, &new.family)
        };
        let index = self.moves.iter().position(is_same).unwrap_or_else(|| {
            self.moves.push(new);
            self.moves.len() - 1
        });
        u16::try_from(index).expect("a search has fewer moves")
    }
}

impl FromIterator<Alg> for SolutionList {
    fn from_iter<I: IntoIterator<Item = Alg>>(algs: I) -> Self {
        let mut list = Self::default();
        for alg in algs {
            let item = alg.nodes.into_iter().map(|node| list.index(node)).collect();
            list.items.push(item);
        }
        list
    }
}
