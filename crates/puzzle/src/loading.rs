//! Genres from rule files: the list of those that are shipped, their variants, and a user's own.
//!
//! Puzzles refer to their genre for ever, so each is loaded once, and only when a text turns out to be of it.

use std::sync::{OnceLock, PoisonError, RwLock};

use itertools::Itertools;
use pencilsat_read::pzpr::Pzpr;
use pencilsat_read::{Loader, Notation, Quoted, are_alike};
use pencilsat_rules::{RuleError, RuleFile, Source, library};

use crate::{Genre, Shape, file_notation};

const USUAL_SIZE: Shape = Shape { rows: 6, cols: 6 };

static LISTED: OnceLock<Vec<&Genre>> = OnceLock::new();
static LOADED: RwLock<Vec<Loaded>> = RwLock::new(Vec::new());
static LOADER: Loader = Loader {
    load,
    variant_called: |name| library::called(&library::VARIANTS, name).map(Source::name),
};

#[derive(Clone, Copy)]
struct Loaded {
    genre: &'static Genre,
    /// The entry in the list, or a user's genre, and the variants that are added to it.
    base: &'static Genre,
    variants: &'static [&'static Source],
}

fn loaded(is_wanted: impl Fn(&Loaded) -> bool) -> Option<Loaded> {
    LOADED.read().unwrap_or_else(PoisonError::into_inner).iter().copied().find(is_wanted)
}

/// If another thread has been quicker, its genre stands.
fn keep(new: Loaded, is_same: impl Fn(&Loaded) -> bool) -> &'static Genre {
    let mut all = LOADED.write().unwrap_or_else(PoisonError::into_inner);
    all.iter()
        .find(|own| is_same(own))
        .map(|own| own.genre)
        .unwrap_or_else(|| all.push_mut(new).genre)
}

/// A genre of which only the names are known.
fn entry(source: &'static Source) -> Genre {
    let genre = Genre::new(source.name(), "", |_| Vec::new(), |_, _| {}, |_, _| Vec::new());
    with_names(Genre { notation: Notation { is_entry: true, ..genre.notation }, ..genre }, source)
}

fn with_names(genre: Genre, source: &'static Source) -> Genre {
    let on_pzpr = Pzpr { names: &source.heading.on_pzpr, flags: &[], url: &[], saved: &[] };
    let notation = Notation {
        names: &source.heading.names[1..],
        pzpr: (!on_pzpr.names.is_empty()).then_some(on_pzpr),
        loader: Some(&LOADER),
        ..genre.notation
    };
    Genre { source: Some(source), notation, ..genre }
}

fn listed() -> &'static [&'static Genre] {
    LISTED.get().map_or(&[], |listed| listed)
}

fn load(
    notation: &'static Notation,
    names: &[&str],
    own: Option<&'static Notation>,
) -> Result<&'static Notation, String> {
    let known = loaded(|own| std::ptr::eq(&own.genre.notation, notation));
    if known.is_some() && names.is_empty() {
        return Ok(notation);
    }
    let base = known
        .map(|own| own.base)
        .or_else(|| Genre::of_notation(notation))
        .expect("it is a genre's");
    let mut variants = known.map_or(Vec::new(), |own| own.variants.into());
    let own = own.and_then(Genre::of_notation).and_then(|genre| genre.source);
    for name in names {
        let is_called = |own: &&Source| own.heading.names.iter().any(|own| are_alike(own, name));
        variants.push(own.filter(is_called).map_or_else(|| variant(name), Ok)?);
    }
    let variants = variants
        .into_iter()
        .sorted_by_key(|own| own.name())
        .dedup_by(|a, b| a.name() == b.name())
        .collect_vec();
    let is_same = |own: &Loaded| {
        std::ptr::eq(own.base, base)
            && own
                .variants
                .iter()
                .map(|&own| &raw const *own)
                .eq(variants.iter().map(|&own| &raw const *own))
    };
    if let Some(Loaded { genre, .. }) = loaded(is_same) {
        return Ok(&genre.notation);
    }
    let refuse = |error| {
        let cause = match error {
            RuleError::Fault { file, error } if own.is_some_and(|own| own.file == file) => {
                format!(": {file}:{}: {}", error.line, error.cause)
            }
            RuleError::Fault { error, .. } => {
                format!(", as {}", error.cause.split(": ").next().unwrap_or_default())
            }
            _ => String::new(),
        };
        format!("the variant {} does not go with {}{cause}", names.join(" or "), base.name)
    };
    let genre = Box::leak(Box::new(built(base, &variants).map_err(refuse)?));
    Ok(&keep(Loaded { genre, base, variants: variants.clone().leak() }, is_same).notation)
}

fn variant(name: &str) -> Result<&'static Source, String> {
    let unknown = || format!("there is no variant {}; `pencilsat genres` lists them", Quoted(name));
    library::called(&library::VARIANTS, name).ok_or_else(unknown)
}

/// A file after all that it builds on.
fn lineage(source: &'static Source) -> Result<Vec<&'static Source>, RuleError> {
    let Some((base, variants)) = source.heading.extends.split_first() else {
        return Ok(vec![source]);
    };
    let refuse = |cause| source.fault_at("extends", cause);
    let unknown = || {
        refuse(format!(
            "no shipped rule file is called {}; `pencilsat genres` lists them",
            Quoted(base)
        ))
    };
    let mut sources = lineage(library::called(&library::GENRES, base).ok_or_else(unknown)?)?;
    for name in variants {
        sources.push(variant(name).map_err(refuse)?);
    }
    sources.push(source);
    Ok(sources)
}

fn built(base: &'static Genre, variants: &[&'static Source]) -> Result<Genre, RuleError> {
    let source = base.source.expect("it has a loader");
    let file = &*Box::leak(Box::new(RuleFile::parse([&lineage(source)?, variants].concat())?));
    // Rust may know further forms of the genre that the first file is, or stands in for.
    let in_rust =
        listed().iter().find(|own| own.addition.is_some() && own.name == file.sources[0].name());
    let forms = match in_rust {
        Some(&own) if std::ptr::eq(own, base) && variants.is_empty() => {
            return Ok(Genre {
                notation: Notation { pzpr: file.declared.pzpr, ..base.notation },
                rule_file: Some(file),
                ..*base
            });
        }
        Some(own) => Some(Genre::loaded_as(own.notation.loaded())),
        None => None,
    };
    let forms = forms.and_then(|genre| Some((&genre.notation, &genre.rule_file?.declared)));
    let genre = entry(source);
    let mut notation = file_notation::of(&file.declared, forms);
    if !source.heading.extends.is_empty() && source.heading.on_pzpr.is_empty() {
        notation.pzpr = None;
    }
    let notation = Notation {
        name: genre.name,
        slots: genre.notation.slots,
        names: if source.heading.extends.is_empty() && source.heading.names.len() == 1 {
            notation.names
        } else {
            genre.notation.names
        },
        answer: notation.answer.filter(|_| forms.is_none() || base.addition.is_some()),
        variants: variants.iter().map(|own| own.name()).collect_vec().leak(),
        loader: Some(&LOADER),
        ..notation
    };
    Ok(Genre { notation, rule_file: Some(file), ..genre })
}

impl Genre {
    /// All shipped genres: these, which Rust states or adds to, and then the others of the library.
    #[doc(hidden)]
    pub fn shipped(in_rust: &[&'static Genre]) -> &'static [&'static Genre] {
        LISTED.get_or_init(|| {
            let mut files = library::GENRES.iter().map(Some).collect_vec();
            let with_file = |&genre: &&'static Genre| {
                let source =
                    files.iter_mut().find_map(|own| own.take_if(|own| own.name() == genre.name));
                source.map_or(Genre { ..*genre }, |source| {
                    with_names(Genre { addition: Some(genre), ..*genre }, source)
                })
            };
            let mut genres = in_rust.iter().map(with_file).collect_vec();
            genres.extend(files.into_iter().flatten().map(entry));
            let own = |(at, genre): (usize, &'static Genre)| {
                if genre.source.is_some() { genre } else { in_rust[at] }
            };
            Vec::leak(genres).iter().enumerate().map(own).collect()
        })
    }

    /// The genre of a user's file, which messages call `file`. That of a variant only serves to name it to a reader.
    #[doc(hidden)]
    pub fn of_rules(file: &str, text: &str) -> Result<&'static Genre, RuleError> {
        let text = Source::plain(text);
        let is_same = |own: &Loaded| {
            own.variants.is_empty()
                && own
                    .base
                    .source
                    .is_some_and(|own| !own.is_shipped() && (own.file, own.text) == (file, &text))
        };
        if let Some(Loaded { genre, .. }) = loaded(is_same) {
            return Ok(genre);
        }
        let base = &*Box::leak(Box::new(entry(Source::keep(file, text.clone())?)));
        let genre = if base.is_variant() { base } else { Box::leak(Box::new(built(base, &[])?)) };
        Ok(keep(Loaded { genre, base, variants: &[] }, is_same))
    }

    /// The genre whose puzzles are read in this notation, unless it is a program's own.
    #[doc(hidden)]
    pub fn of_notation(notation: &Notation) -> Option<&'static Genre> {
        let is_own = |genre: &Genre| std::ptr::eq(&genre.notation, notation);
        let in_list = listed().iter().copied().find(|genre| is_own(genre));
        in_list.or_else(|| {
            loaded(|own| is_own(own.genre))
                .map(|own| if own.genre.addition.is_some() { own.base } else { own.genre })
        })
    }

    fn loaded_as(notation: &'static Notation) -> &'static Genre {
        loaded(|own| std::ptr::eq(&own.genre.notation, notation)).expect("it has been loaded").genre
    }

    /// The one that its puzzles have: the entry of what Rust adds, or what an entry stands for.
    #[doc(hidden)]
    pub fn whole(&'static self) -> &'static Genre {
        match self.source {
            Some(_) if self.notation.is_entry => Genre::loaded_as(self.notation.loaded()),
            Some(_) => self,
            None => listed()
                .iter()
                .find(|own| own.addition.is_some_and(|own| std::ptr::eq(own, self)))
                .map_or(self, |own| own),
        }
    }

    /// The genre with its rule file in the place of what Rust adds, if it has one.
    #[doc(hidden)]
    pub fn as_stated(&'static self) -> Option<(&'static Genre, &'static RuleFile)> {
        let stated = Genre::loaded_as(self.source.map(|_| self.notation.loaded())?);
        Some((stated, stated.rule_file?))
    }

    /// The genre with some shipped variants.
    #[doc(hidden)]
    pub fn with_variants(&'static self, variants: &[&str]) -> Result<&'static Genre, String> {
        match variants {
            [] => Ok(self),
            _ => self.notation.with_variants(variants, None).map(Genre::loaded_as),
        }
    }

    /// Whether there is a generator for it, by hand or from its file.
    #[doc(hidden)]
    pub fn can_be_generated(&self) -> bool {
        self.generator.is_some() || self.source.is_some() && !self.is_variant()
    }

    /// The size that is generated unless another is asked for.
    #[doc(hidden)]
    pub fn usual_size(&'static self) -> Shape {
        let styled = || self.as_stated()?.1.declared.style.size;
        self.generator.map(|own| own.usual_size).or_else(styled).unwrap_or(USUAL_SIZE)
    }

    #[doc(hidden)]
    pub fn is_variant(&self) -> bool {
        self.source.is_some_and(|source| source.heading.is_variant)
    }

    /// The user's file that its rules are in, or some of them.
    #[doc(hidden)]
    pub fn own_file(&self) -> Option<&'static Source> {
        self.rule_file.and_then(RuleFile::own)
    }

    /// Small puzzles of it: its samples or, if it has none, the example of its last file.
    #[doc(hidden)]
    pub fn sample_texts(&self) -> Vec<String> {
        let example = self
            .rule_file
            .and_then(|file| file.sources.last()?.example)
            .filter(|_| self.samples.is_empty());
        self.samples
            .iter()
            .map(|sample| format!("{}\n{sample}", self.name))
            .chain(example.map(String::from))
            .collect()
    }

    /// Its rules for a player, and those of its variants.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let variants = self
            .rule_file
            .iter()
            .flat_map(|file| file.sources.iter().rev().take(self.notation.variants.len()).rev());
        self.source.map_or(self.summary.into(), |own| {
            [own].into_iter().chain(variants.copied()).map(|own| own.summary()).join(" ")
        })
    }
}
