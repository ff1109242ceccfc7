//! How the puzzles of a rule file are written, which follows from what it declares.

use itertools::Itertools;
use pencilsat_board::Site;
use pencilsat_read::board_text::ClueKinds;
use pencilsat_read::layers::LayerText;
use pencilsat_read::{Cells, Notation, Outline, answer, cells, sets, sums};
use pencilsat_rules::{ClueLayer, Declared};

/// `forms` are those of a genre in Rust, with what its own file declares.
pub fn of(declared: &Declared, forms: Option<(&Notation, &Declared)>) -> Notation {
    let margin_sides =
        declared.layers.iter().find(|own| own.site == Site::Margins).map_or(2, |own| own.sides);
    let own = Notation { margin_sides, ..plain(declared) };
    match forms {
        Some((other, theirs))
            if grids(declared, theirs.layers.len()) == grids(theirs, usize::MAX) =>
        {
            let further = &declared.layers[theirs.layers.len()..];
            match further.iter().any(|layer| layer.name.is_empty()) {
                true => own,
                false => Notation {
                    layers: sections(further),
                    margin_sides,
                    pzpr: declared.pzpr.or(other.pzpr),
                    ..*other
                },
            }
        }
        Some((other, _)) => in_forms_of(other, &own).unwrap_or(own),
        None => own,
    }
}

/// All that matters to the text of a board, with the first so many layers.
fn grids(declared: &Declared, layers: usize) -> impl PartialEq + use<> {
    let layer = |&ClueLayer { name, site, sides, clues, .. }: &ClueLayer| {
        let words = [clues.symbols, clues.tags]
            .map(|symbols| symbols.iter().map(|own| own.word).collect_vec());
        (name, site, sides, clues.numbers, clues.has_unknown, clues.has_lists, words)
    };
    let rooms = declared.regions.map(|own| own.has_gaps);
    (
        declared.layers.iter().take(layers).map(layer).collect_vec(),
        rooms,
        declared.parameter.is_some(),
        declared.has_sums,
    )
}

fn sections(layers: &[ClueLayer]) -> &'static [LayerText] {
    let has_text = |own: &&ClueLayer| !own.name.is_empty() || own.site == Site::Points;
    let text = |&ClueLayer { name, site, clues, needs_heading, .. }: &ClueLayer| LayerText {
        name,
        site,
        clues,
        is_required: needs_heading,
    };
    layers
        .iter()
        .filter(has_text)
        .sorted_by_key(|own| !own.name.is_empty())
        .map(text)
        .collect_vec()
        .leak()
}

fn plain(declared: &Declared) -> Notation {
    let first = |sites: &[Site]| {
        declared.layers.iter().find(|own| own.name.is_empty() && sites.contains(&own.site))
    };
    let (in_grid, margins) = (first(&[Site::Cells, Site::Points]), first(&[Site::Margins]));
    let (clues, is_on_points) =
        (in_grid.map_or(ClueKinds::NONE, |own| own.clues), first(&[Site::Points]).is_some());
    let is_compound = clues.has_lists || !clues.tags.is_empty();
    let shaded =
        declared.symbols.iter().filter(|own| own.word == "#" && !clues.symbols.contains(own));
    let shaded = Cells { symbols: shaded.copied().collect_vec().leak(), ..cells::SHADING };
    let shared = Notation {
        layers: sections(&declared.layers),
        pzpr: declared.pzpr,
        puzzlekit: declared.puzzlekit,
        ..Notation::PLAIN
    };
    if declared.has_sums {
        return Notation { layers: shared.layers, pzpr: shared.pzpr, ..sums::NOTATION };
    }
    let usual = cells::usual(&clues, margins.map(|own| &own.clues));
    Notation {
        clues: if is_on_points { ClueKinds::NONE } else { clues },
        cells: Cells {
            compound: is_compound.then(|| &*Box::leak(Box::new(clues))),
            may_be_packed: !is_compound,
            ..usual
        },
        outline: if is_on_points {
            Outline::Points
        } else if margins.is_some_and(|own| own.sides == 2) {
            Outline::Bordered
        } else if margins.is_some() {
            Outline::Framed
        } else {
            Outline::Rectangle
        },
        margins: margins.map(|own| own.clues),
        has_regions: declared.regions.is_some(),
        has_gaps: declared.regions.is_some_and(|own| own.has_gaps),
        has_total: declared.parameter.is_some(),
        answer: (!shaded.symbols.is_empty()).then(|| answer::GRID.with_cells(shaded)),
        in_sets: Some(|text| sets::read(text).ok().map(Ok)),
        // A line for each margin cannot be taken for a frame.
        loose_form: margins.and(Some(|text| sets::read(text).ok().map(Ok))),
        ..shared
    }
}

/// Our `own` boards in the forms of another genre, unless those would lose a clue or read one as something else.
fn in_forms_of(other: &Notation, own: &Notation) -> Option<Notation> {
    let layers = |of: &Notation| {
        (
            of.has_regions,
            of.has_givens,
            of.has_total,
            of.margins.is_some(),
            [Outline::Bordered, Outline::Points].map(|own| own == of.outline),
            of.layers.len(),
            of.cells.compound.is_some(),
        )
    };
    let theirs =
        |word: &str| other.clues.symbols.iter().copied().find(|symbol| symbol.word == word);
    let symbols: Vec<_> =
        own.clues.symbols.iter().map(|symbol| theirs(symbol.word)).collect::<Option<_>>()?;
    let least = |kinds: &ClueKinds| kinds.numbers.map(|(least, _)| least);
    let has_our_numbers =
        least(&own.clues).is_none_or(|own| least(&other.clues).is_some_and(|least| least <= own));
    let is_alike = layers(own) == layers(other)
        && has_our_numbers
        && !matches!(other.outline, Outline::Ragged | Outline::Equation);
    is_alike.then(|| Notation {
        clues: ClueKinds { symbols: symbols.leak(), ..own.clues },
        parse: own.parse,
        accepts: own.accepts,
        write: own.write,
        pzpr: own.pzpr.or(other.pzpr),
        ..*other
    })
}
