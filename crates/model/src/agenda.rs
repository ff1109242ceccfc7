/// A queue of things to look at again, numbered from 0, each in it at most once.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    queued: Vec<bool>,
    /// A ring with room to spare, whose length is a power of two.
    ring: Vec<u32>,
    popped: usize,
    pushed: usize,
}

impl Agenda {
    pub fn empty(len: usize) -> Agenda {
        Agenda {
            queued: vec![false; len],
            ring: vec![0; (len + 1).next_power_of_two()],
            popped: 0,
            pushed: 0,
        }
    }

    pub fn full(len: usize) -> Agenda {
        let ring = (0..(len as u32 + 1).next_power_of_two()).collect();
        Agenda { queued: vec![true; len], ring, popped: 0, pushed: len }
    }

    pub fn is_full(&self) -> bool {
        self.pushed.wrapping_sub(self.popped) == self.queued.len()
    }

    /// Makes room for one more thing, and queues it.
    pub fn push_new(&mut self) {
        let new = self.queued.len();
        if new + 1 >= self.ring.len() {
            let mut old = std::mem::replace(self, Agenda::empty(new + 1));
            std::iter::from_fn(|| old.pop()).for_each(|item| self.push(item));
        }
        self.queued.resize(new + 1, false);
        self.push(new);
    }

    /// Whether it is queued already cannot be predicted, so it is written in any case.
    #[inline]
    pub fn push(&mut self, item: usize) {
        let place = self.pushed & (self.ring.len() - 1);
        self.ring[place] = item as u32;
        self.pushed =
            self.pushed.wrapping_add(usize::from(!std::mem::replace(&mut self.queued[item], true)));
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        (self.popped != self.pushed)
            .then(|| self.ring[self.popped & (self.ring.len() - 1)] as usize)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let item = self.first()?;
        (self.queued[item], self.popped) = (false, self.popped.wrapping_add(1));
        Some(item)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
