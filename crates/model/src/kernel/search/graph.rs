//! The implication graph: for each change since the first decision, what was lost, at which level and why.
//!
//! It catches up with the trail only when there is a conflict, so a search without any pays nothing for it.

use super::super::store::{Cause, Change};
use super::super::{Lit, Source, Store};
use crate::Value;

pub const NONE: u32 = u32::MAX;

/// One change of one word.
#[derive(Clone, Copy)]
pub struct Node {
    pub word: u32,
    pub lost: u64,
    /// Its slot's value when the graph caught up.
    pub value: Option<Value>,
    /// The word's change before this one, unless that rests on no decision.
    previous: u32,
    pub level: u32,
    /// Its place among the kernel's causes.
    pub cause: u32,
    /// During an analysis: the lost values that the conflict rests on, and whether they follow from the others that it does.
    pub needed: u64,
    pub is_redundant: Option<bool>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Each word's latest node.
    latest: Vec<u32>,
}

impl Graph {
    pub fn catch_up(&mut self, store: &Store) {
        self.latest.resize(store.words(), NONE);
        let (causes, first) = (&store.causes, store.causes[0].before.changes);
        // An analysis leaves the store behind the graph.
        for &Change { word, cause, before } in
            store.trail().get(first + self.nodes.len()..).unwrap_or_default()
        {
            let previous =
                std::mem::replace(&mut self.latest[word as usize], self.nodes.len() as u32);
            // Until its next change is seen, a node is charged with all that its word has lost since.
            if let Some(earlier) = self.nodes.get_mut(previous as usize) {
                earlier.lost &= !before;
            }
            let Cause { level, source, .. } = causes[cause as usize];
            // What a clause of one slot has asserted needs no premise.
            let lost = before
                & !store.narrow_bits(word as usize)
                & u64::from(matches!(source, Source::Unit)).wrapping_sub(1);
            let value = store.value(store.slot_of(word as usize));
            self.nodes.push(Node {
                word,
                lost,
                value,
                previous,
                level,
                cause,
                needed: 0,
                is_redundant: None,
            });
        }
    }

    pub fn truncate(&mut self, len: usize) {
        for node in self.nodes.drain(len.min(self.nodes.len())..).rev() {
            self.latest[node.word as usize] = node.previous;
        }
    }

    /// A word's latest node, or [`NONE`].
    #[inline]
    pub fn latest(&self, word: usize) -> u32 {
        self.latest[word]
    }

    /// The nodes at which a false literal lost its values, from `node` back, each with those values. The rest were lost before any decision.
    #[inline]
    pub fn next_loss(&self, node: &mut u32, lit: Lit) -> Option<(usize, u64)> {
        loop {
            let (index, own) = (*node as usize, self.nodes.get(*node as usize)?);
            *node = own.previous;
            if own.lost & lit.values != 0 {
                return Some((index, own.lost & lit.values));
            }
        }
    }
}
