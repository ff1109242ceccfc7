//! Where each digit of a 9x9 Sudoku can be, as 27 bits for each band of three rows.
//!
//! In a band, a digit takes three of the nine places where a row meets a box: one in each row, and one in each box. That is a
//! permutation in a 3x3 matrix, so a table tells which places some permutation uses. The same holds of a stack's bands and
//! columns. Hidden singles and locked candidates all follow from these two.

use crate::deduction::{Contradiction, Deduced};

/// The cells of a band.
pub const BAND: usize = 27;
const WHOLE_BAND: u32 = (1 << BAND) - 1;
const ROW: u32 = 0x1ff;
const FIRST_COLUMN: u32 = 1 | 1 << 9 | 1 << 18;

/// Something for each band. A fourth that is always 0 makes it one vector register.
type ByBand = [u32; 4];

#[derive(Clone, Copy)]
pub struct Places {
    /// For the digits from 0 to 8.
    of_digit: [ByBand; 9],
    /// The cells that no digit has taken from the others yet.
    open: ByBand,
}

impl Places {
    pub const ALL: Places = {
        let all = [WHOLE_BAND, WHOLE_BAND, WHOLE_BAND, 0];
        Places { of_digit: [all; 9], open: all }
    };
    pub const WORDS: usize = 20;

    pub fn pack(&self) -> [u64; Places::WORDS] {
        std::array::from_fn(|index| {
            let (bands, half) = (self.of_digit.get(index / 2).unwrap_or(&self.open), index % 2);
            u64::from(bands[2 * half]) | u64::from(bands[2 * half + 1]) << 32
        })
    }

    pub fn unpack(word: impl Fn(usize) -> u64) -> Places {
        let bands = |index: usize| {
            let (low, high) = (word(2 * index), word(2 * index + 1));
            [low as u32, (low >> 32) as u32, high as u32, 0]
        };
        Places { of_digit: std::array::from_fn(bands), open: bands(9) }
    }

    pub fn remove(&mut self, digit: usize, slot: usize) {
        self.of_digit[digit][slot / BAND] &= !(1 << (slot % BAND));
    }

    /// A bit for each digit that a cell can hold.
    pub fn digits_at(&self, band: usize, cell: usize) -> u64 {
        (0..9)
            .fold(0, |digits, digit| digits | (self.of_digit[digit][band] >> cell & 1) << digit)
            .into()
    }

    /// The cells whose digits differ.
    pub fn differences(&self, other: &Places) -> ByBand {
        (0..9).fold([0; 4], |all, digit| {
            by_band(|band| all[band] | self.of_digit[digit][band] ^ other.of_digit[digit][band])
        })
    }

    /// Applies all rules until none applies. `stale` has a bit for each digit that has lost places.
    pub fn narrow(&mut self, mut stale: u64) -> Deduced {
        loop {
            stale |= self.place_naked_singles()?;
            if stale == 0 {
                return Ok(());
            }
            while stale != 0 {
                let digit = stale.trailing_zeros() as usize;
                let own = permute(self.of_digit[digit])?;
                let taken = by_band(|band| lone_in_row(own[band]) & self.open[band]);
                self.open = by_band(|band| self.open[band] & !taken[band]);
                for (other, places) in self.of_digit.iter_mut().enumerate() {
                    stale |= u64::from(any(by_band(|band| places[band] & taken[band]))) << other;
                    *places = by_band(|band| places[band] & !taken[band]);
                }
                self.of_digit[digit] = own;
                stale &= !(1 << digit);
            }
        }
    }

    /// Takes the rest of its row from a digit that is the last of a cell. Returns a bit for each such digit.
    fn place_naked_singles(&mut self) -> Deduced<u64> {
        let (once, twice) = self.of_digit.iter().fold(([0; 4], [0; 4]), |(once, twice), places| {
            (
                by_band(|band| once[band] | places[band]),
                by_band(|band| twice[band] | once[band] & places[band]),
            )
        });
        if once != Places::ALL.open {
            return Err(Contradiction);
        }
        let (singles, mut stale) = (by_band(|band| self.open[band] & !twice[band]), 0);
        for (digit, places) in self.of_digit.iter_mut().enumerate().filter(|_| any(singles)) {
            let own = by_band(|band| places[band] & singles[band]);
            stale |= u64::from(any(own)) << digit;
            // Two in one row leave it no place.
            *places = by_band(|band| places[band] & !rows_with(own[band]) | lone_in_row(own[band]));
        }
        Ok(stale)
    }
}

/// The places of one digit that fit a permutation in every band and in every stack.
#[inline]
fn permute(mut places: ByBand) -> Deduced<ByBand> {
    loop {
        for cells in &mut places[..3] {
            let boxes = |row: u32| {
                u32::from(BOXES_IN_ROW[(*cells >> (9 * row) & ROW) as usize]) << (3 * row)
            };
            *cells &= USABLE_CELLS[((boxes(0) | boxes(1) | boxes(2)) & ROW) as usize];
        }
        // As a band whose rows are the bands, each box is the matrix of a stack.
        let columns = (0..3).fold(0, |all, band| {
            all | ((places[band] | places[band] >> 9 | places[band] >> 18) & ROW) << (9 * band)
        });
        let usable = (0..3).fold(0, |all, stack| {
            let own = columns >> (3 * stack) & (7 * FIRST_COLUMN);
            all | USABLE_COLUMNS[((own | own >> 6 | own >> 12) & ROW) as usize] << (3 * stack)
        });
        if usable == 0 {
            return Err(Contradiction);
        }
        if usable == columns {
            return Ok(places);
        }
        places = by_band(|band| places[band] & ((usable >> (9 * band) & ROW) * FIRST_COLUMN));
    }
}

#[inline(always)]
fn by_band(value: impl FnMut(usize) -> u32) -> ByBand {
    std::array::from_fn(value)
}

#[inline(always)]
fn any(cells: ByBand) -> bool {
    cells[0] | cells[1] | cells[2] | cells[3] != 0
}

/// All of each row that has one of the `cells`.
#[inline(always)]
fn rows_with(cells: u32) -> u32 {
    // Any of the first eight cells carries into the ninth.
    let (last, others) = (FIRST_COLUMN << 8, FIRST_COLUMN * 0xff);
    let flags = (((cells & others) + others) | cells) & last;
    (flags << 1) - (flags >> 8)
}

/// Those of the `cells` that are alone in their row.
#[inline(always)]
fn lone_in_row(cells: u32) -> u32 {
    // An empty row gets a cell, so that it borrows nothing from the next.
    let but_first = cells & ((cells | !rows_with(cells) & FIRST_COLUMN) - FIRST_COLUMN);
    cells & !rows_with(but_first)
}

/// For the cells of a row, a bit for each box that has one.
static BOXES_IN_ROW: [u8; 512] = {
    let (mut table, mut row) = ([0; 512], 0);
    while row < 512 {
        table[row] = (row & 0o7 != 0) as u8
            | ((row & 0o70 != 0) as u8) << 1
            | ((row & 0o700 != 0) as u8) << 2;
        row += 1;
    }
    table
};

/// For a matrix of rows and boxes, the cells of its usable entries.
static USABLE_CELLS: [u32; 512] = usable_entries(7, 3);
/// For a matrix of bands and columns, its usable entries with nine bits to a band.
static USABLE_COLUMNS: [u32; 512] = usable_entries(1, 1);

/// For each 3x3 matrix, the entries that lie on a permutation. Each is shown as the bits `entry`, `step` bits after the one before
/// it in its row, with nine bits to a row.
const fn usable_entries(entry: u32, step: usize) -> [u32; 512] {
    const PERMUTATIONS: [usize; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 6 * 9 {
        let (matrix, permutation, bit) = (index / 54, PERMUTATIONS[index / 9 % 6], index % 9);
        if matrix & permutation == permutation && permutation >> bit & 1 == 1 {
            table[matrix] |= entry << (bit / 3 * 9 + bit % 3 * step);
        }
        index += 1;
    }
    table
}
