//! Many short lists in one allocation. A vector for each takes seconds to fill and to free when
//! there are millions.

pub struct Lists {
    /// For each list, where it starts in `items`, and its length.
    spans: Vec<(u32, u32)>,
    items: Vec<u32>,
}

impl Lists {
    /// Empty lists, none of which may outgrow its capacity.
    pub fn with_capacities(capacities: &[u32]) -> Lists {
        let mut total = 0;
        let span = |capacity: &u32| {
            total += capacity;
            (total - capacity, 0)
        };
        let spans = capacities.iter().map(span).collect();
        Lists { spans, items: vec![0; total as usize] }
    }

    /// A list beyond the last is empty.
    pub fn get(&self, list: usize) -> &[u32] {
        self.spans
            .get(list)
            .map_or(&[], |&(start, len)| &self.items[start as usize..][..len as usize])
    }

    pub fn push(&mut self, list: usize, item: u32) {
        let (start, len) = &mut self.spans[list];
        self.items[(*start + *len) as usize] = item;
        *len += 1;
    }

    /// Empties a list, and gives the places of what it held. Each can be read with [`Lists::at`]
    /// until a push comes to fill it again.
    pub fn drain(&mut self, list: usize) -> std::ops::Range<u32> {
        let (start, len) = &mut self.spans[list];
        *start..*start + std::mem::take(len)
    }

    pub fn at(&self, place: u32) -> u32 {
        self.items[place as usize]
    }
}
