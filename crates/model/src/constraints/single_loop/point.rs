//! What is known of the four links of a point, and what follows from its having two or none.

/// From the lowest, two bits for each link: whether it may be absent, and whether it may be drawn. Then one if the loop must pass.
#[derive(Clone, Copy)]
pub struct Point(usize);

const REQUIRED: usize = 1 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Nothing,
    Branch,
    DeadEnd,
    /// It has two links, so the open ones are absent.
    Passed,
    /// It needs all the open ones.
    MustPass,
    /// Its one open link would be a dead end.
    CannotPass,
}

/// Each set of links has a bit for each.
#[derive(Clone, Copy)]
pub struct Summary {
    pub verdict: Verdict,
    pub drawn: u8,
    pub open: u8,
    /// The open links that the verdict settles, and the decided ones that it rests on.
    pub settled: u8,
    pub premises: u8,
}

impl Verdict {
    pub fn is_contradiction(self) -> bool {
        matches!(self, Verdict::Branch | Verdict::DeadEnd)
    }
}

impl Summary {
    pub fn is_end(self) -> bool {
        self.drawn.is_power_of_two()
    }
}

impl Point {
    #[inline(always)]
    pub fn new(is_required: bool, bits: impl Fn(usize) -> u64) -> Point {
        Point(
            (bits(0) | bits(1) << 2 | bits(2) << 4 | bits(3) << 6) as usize
                | (usize::from(is_required) * REQUIRED),
        )
    }

    pub fn of_truths(is_required: bool, links: [Option<bool>; 4]) -> Point {
        Point::new(is_required, |way| links[way].map_or(0b11, |is_drawn| 1 << u8::from(is_drawn)))
    }

    #[inline(always)]
    pub fn summary(self) -> &'static Summary {
        static SUMMARIES: [Summary; 2 * REQUIRED] = {
            let (mut summaries, mut bits) = ([Point(0).summarise(); 2 * REQUIRED], 0);
            while bits < summaries.len() {
                summaries[bits] = Point(bits).summarise();
                bits += 1;
            }
            summaries
        };
        &SUMMARIES[self.0 % SUMMARIES.len()]
    }

    const fn summarise(self) -> Summary {
        let (mut by_bits, mut way) = ([0u8; 4], 0);
        while way < 4 {
            by_bits[self.0 >> (2 * way) & 0b11] |= 1 << way;
            way += 1;
        }
        let ([_, absent, drawn, open], is_required) = (by_bits, self.0 & REQUIRED != 0);
        let is_visited = drawn != 0 || is_required;
        let decided = if is_required { absent } else { absent | drawn };
        let (verdict, premises) = match (drawn.count_ones(), (drawn | open).count_ones()) {
            (3.., _) => (Verdict::Branch, drawn),
            (_, 0 | 1) if is_visited => (Verdict::DeadEnd, decided),
            _ if open == 0 => (Verdict::Nothing, 0),
            (2, _) => (Verdict::Passed, drawn),
            (_, 2) if is_visited => (Verdict::MustPass, decided),
            (_, 1) => (Verdict::CannotPass, absent),
            _ => (Verdict::Nothing, 0),
        };
        let settled = if matches!(verdict, Verdict::Nothing) { 0 } else { open };
        Summary { verdict, drawn, open, settled, premises }
    }
}
