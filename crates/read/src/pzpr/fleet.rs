//! A bank of straight pieces. To us it is a number whose digits count the pieces of each length, down to 1.

use itertools::Itertools;

use super::{Body, Saved};
use crate::Fault;

const USUAL: [(&str, u128); 4] = [("c", 123), ("d", 1234), ("e", 12345), ("z", 0)];
/// The most that a parameter has digits for.
const LONGEST: u32 = 9;

/// Its width, its height, and a bit for each cell.
fn piece(length: u32, is_upright: bool) -> String {
    let size = if is_upright { format!("1{length}") } else { format!("{length}1") };
    size + &Body::write_groups(&vec![1; length as usize], 2, 5)
}

/// `next` gives the letter of a usual fleet, or the number of pieces and then each of them.
fn read<'a>(mut next: impl FnMut() -> Result<&'a str, Fault<'a>>) -> Result<u128, Fault<'a>> {
    let first = next()?;
    if let Some(usual) = USUAL.iter().find(|own| own.0 == first) {
        return Ok(usual.1);
    }
    let refuse =
        |place| Fault::at(place, "only straight ships are read, up to nine of each length");
    let mut fleet = 0;
    for _ in 0..first.parse::<u8>().map_err(|_| refuse(first))? {
        let text = next()?;
        let is_own = |&length: &u32| {
            [piece(length, false), piece(length, true)].iter().contains(&text.to_owned())
        };
        let unit = (1..=LONGEST).find(is_own).map(|length| 10u128.pow(length - 1));
        fleet += unit.filter(|unit| fleet / unit % 10 < 9).ok_or_else(|| refuse(text))?;
    }
    Ok(fleet)
}

pub fn read_url<'a>(body: &mut Body<'a>) -> Result<u128, Fault<'a>> {
    read(|| {
        while body.rest().starts_with('/') {
            body.take()?;
        }
        body.begin()?;
        while body.rest().starts_with(|c: char| c.is_ascii_alphanumeric()) {
            body.take()?;
        }
        Ok(body.item())
    })
}

pub fn read_file<'a>(saved: &mut Saved<'a>) -> Result<u128, Fault<'a>> {
    read(|| saved.line())
}

pub fn write_url(fleet: u128) -> String {
    if let Some((letter, _)) = USUAL.iter().find(|own| own.1 == fleet) {
        return format!("//{letter}");
    }
    let of_length =
        |length| vec![piece(length, false); (fleet / 10u128.pow(length - 1) % 10) as usize];
    let pieces = (1..=LONGEST).flat_map(of_length).collect_vec();
    format!("/{}/{}", pieces.len(), pieces.join("/"))
}
