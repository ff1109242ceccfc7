//! How another program's words stand for ours, as a rule file lists them: `1=w 2=b`.

use std::borrow::Cow;

use crate::{Field, Quoted};

#[derive(Clone, Debug, Default)]
pub struct Words(Vec<(String, String)>);

impl Words {
    pub fn listed(text: &str) -> Result<Words, String> {
        let mut words = Words::default();
        match text.split_whitespace().find(|pair| !words.add(pair)) {
            Some(odd) => Err(format!("expected a pair such as `1=w`, but found {}", Quoted(odd))),
            None => Ok(words),
        }
    }

    /// Says whether the text is a pair. `1-3=A-C` is three of them.
    pub(crate) fn add(&mut self, pair: &str) -> bool {
        let Some((theirs, ours)) = pair.rsplit_once('=') else { return false };
        let first = theirs.split_once('-').and_then(|(first, _)| first.parse::<u8>().ok());
        match (first, ours.as_bytes()) {
            (Some(first), &[from, b'-', to]) => self.0.extend(
                (u32::from(first)..)
                    .zip(from..=to)
                    .map(|(number, letter)| (number.to_string(), char::from(letter).into())),
            ),
            _ => self.0.push((theirs.into(), ours.into())),
        }
        true
    }

    /// An `N` at the end of their word is any number, as in `oN=N`.
    pub(crate) fn ours(&self, word: &str) -> Option<Cow<'_, str>> {
        let with_number = |(theirs, ours): &(String, String)| {
            let number = word.strip_prefix(theirs.strip_suffix('N')?)?;
            number.starts_with(|c: char| c.is_ascii_digit()).then(|| ours.replace('N', number))
        };
        let exact = self.0.iter().find(|own| own.0 == word).map(|own| Cow::from(&own.1));
        exact.or_else(|| self.0.iter().find_map(with_number).map(Cow::from))
    }

    pub(crate) fn theirs(&self, word: &str) -> Option<&str> {
        self.0.iter().find(|own| own.1 == word).map(|own| &*own.0)
    }

    pub(crate) fn translated<'a>(&self, field: Field<'a>) -> Field<'a> {
        match self.ours(field.text()) {
            Some(word) => Field::new(field.raw, word.into_owned()),
            None => field,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
