//! Runs the automaton over a line, forwards and backwards, with a bit for each state.

#[derive(Clone)]
pub struct Line {
    pub(super) lengths: Vec<usize>,
    /// How far the blocks can move to the right of their leftmost places, unless they do not fit.
    pub(super) slack: Option<usize>,
    /// How many words a set of states takes.
    pub(super) words: usize,
    /// The states that read a 0, and those that read a 1.
    pub(super) signs: [Vec<u64>; 2],
    /// For each cell, the states in which some match reads it.
    pub(super) alive: Vec<u64>,
    /// Room for two sets.
    scratch: Vec<u64>,
}

impl Line {
    pub fn new(cells: usize, lengths: impl IntoIterator<Item = usize>) -> Line {
        let lengths: Vec<usize> = lengths.into_iter().filter(|&length| length > 0).collect();
        let states = lengths
            .iter()
            .fold(1, |states: usize, length| states.saturating_add(*length).saturating_add(1));
        let slack = (cells + 2).checked_sub(states);
        let words = if slack.is_some() { states.div_ceil(64) } else { 0 };
        let mut signs = [vec![0; words], vec![0; words]];
        let pattern = lengths.iter().flat_map(|&length| std::iter::repeat_n(1, length).chain([0]));
        for (state, sign) in [0].into_iter().chain(pattern).enumerate().take(64 * words) {
            signs[sign][state / 64] |= 1 << (state % 64);
        }
        Line {
            lengths,
            slack,
            words,
            signs,
            alive: vec![0; cells * words],
            scratch: vec![0; 2 * words],
        }
    }

    pub(super) fn states(&self) -> usize {
        1 + self.lengths.iter().map(|length| length + 1).sum::<usize>()
    }

    /// Each block's length and its first state, which is one more than its leftmost place.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lengths
            .iter()
            .scan(1, |state, &length| Some((length, std::mem::replace(state, *state + length + 1))))
    }

    /// Finds all matches of the cells, of which some are `known`. Returns whether there is one.
    #[inline]
    pub fn solve(&mut self, known: impl Fn(usize) -> Option<bool>) -> bool {
        match self.words {
            0 => false,
            // With a constant here, the loops over words fold away.
            1 => self.run(1, known),
            words => self.run(words, known),
        }
    }

    #[inline(always)]
    fn run(&mut self, words: usize, known: impl Fn(usize) -> Option<bool>) -> bool {
        let last = self.states() - 1;
        let Line { signs: [zeros, ones], alive, scratch, .. } = self;
        let (zeros, ones, (before, after)) =
            (&zeros[..words], &ones[..words], scratch.split_at_mut(words));
        before.fill(0);
        before[0] = 1;
        for (cell, own) in alive.chunks_exact_mut(words).enumerate() {
            let (known, mut carry) = (known(cell), 0);
            for word in 0..words {
                let allowed = known.map_or(zeros[word] | ones[word], |is_one| {
                    if is_one { ones[word] } else { zeros[word] }
                });
                own[word] = (before[word] << 1 | carry | before[word] & zeros[word]) & allowed;
                (carry, before[word]) = (before[word] >> 63, own[word]);
            }
        }
        after.fill(0);
        [last, last.saturating_sub(1)]
            .into_iter()
            .for_each(|state| after[state / 64] |= 1 << (state % 64));
        if (0..words).all(|word| before[word] & after[word] == 0) {
            return false;
        }
        for own in alive.chunks_exact_mut(words).rev() {
            let mut carry = 0;
            for word in (0..words).rev() {
                own[word] &= after[word];
                (after[word], carry) =
                    (own[word] >> 1 | carry | own[word] & zeros[word], own[word] << 63);
            }
        }
        true
    }

    /// What all those matches have in a cell.
    #[inline]
    pub fn settled(&self, cell: usize) -> Option<bool> {
        let own = &self.alive[cell * self.words..][..self.words];
        let can =
            |sign: usize| own.iter().zip(&self.signs[sign]).any(|(own, states)| own & states != 0);
        (can(0) != can(1)).then(|| can(1))
    }

    pub(super) fn is_alive(&self, cell: usize, state: usize) -> bool {
        state < 64 * self.words
            && self.alive[cell * self.words + state / 64] >> (state % 64) & 1 == 1
    }

    pub(super) fn reads_one(&self, state: usize) -> bool {
        self.signs[1][state / 64] >> (state % 64) & 1 == 1
    }
}
