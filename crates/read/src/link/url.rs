//! The frame of a URL: `https://puzz.link/p?GENRE/COLUMNS/ROWS/BODY`, on any host.

use pencilsat_board::Shape;
use percent_encoding::percent_decode_str;

use super::{Linked, find_genre, refuse_flag, side};
use crate::pzpr::{self, Body};
use crate::{Fault, Notation, PuzzleData, prose};

const HOST: &str = "https://puzz.link/p";

/// Whether a command's argument is meant as a URL.
pub fn is_url(text: &str) -> bool {
    text.contains("://") || text.contains('?') && query(text).is_some()
}

/// Whether most of what could be a puzzle in these lines is URLs. A grid may cite one in its title.
pub fn is_list<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut urls, mut others) = (0, 0);
    for line in lines.filter(|line| is_list_entry(line)) {
        *if line.contains("://") || query(line).is_some() { &mut urls } else { &mut others } += 1;
    }
    urls > others || urls == others && urls > 1
}

/// Whether a line of a list should be a URL: it is not blank, a comment or a title.
pub fn is_list_entry(line: &str) -> bool {
    let is_title = prose::has_long_word(line) && !line.contains("://") && query(line).is_none();
    line.contains(|c: char| !" \t,;`".contains(c)) && !prose::is_comment(line) && !is_title
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || "\"'<>()[];,|`".contains(c))
}

/// The whole URL of which `query` is a part.
pub fn around<'a>(line: &'a str, query: &'a str) -> &'a str {
    let start = prose::span(line, query).start;
    words(line).find(|word| prose::span(line, word).contains(&start)).unwrap_or(query)
}

/// The part of the line's URL from the genre on. The host may be left out, and the page with it.
pub fn query(line: &str) -> Option<&str> {
    words(line).find_map(|word| {
        let (page, query) = word.split_once('?').unwrap_or(("", word));
        // Settings such as `type=editor` may come before, and trackers after.
        let is_puzzle = |part: &&str| {
            let end = part.find(['/', '%']).unwrap_or(part.len());
            end > 1 && part[..end].chars().all(|c| c.is_ascii_alphanumeric() || "_-+.:".contains(c))
        };
        let query = query.split('#').next()?.split('&').find(is_puzzle)?;
        let has_size =
            query.split('/').skip(1).take(4).filter(|part| part.parse::<u32>().is_ok()).count()
                >= 2;
        let is_bare = word == query && has_size && query.starts_with(char::is_alphabetic);
        (page.contains('/') && !page.ends_with('/') || word.contains('?') && has_size || is_bare)
            .then_some(query)
    })
}

/// The query without its `%20` and `%2F`, if it is of a kind that has them. In any other, `%` is a digit.
pub fn unescaped(query: &str) -> Option<String> {
    let is_escaped = !query.contains('/') || query.starts_with("pzprv3") || query.starts_with("v:");
    is_escaped.then(|| percent_decode_str(query).decode_utf8_lossy().into_owned())
}

pub fn read<'a>(query: &'a str, genres: &[&'static Notation]) -> Result<Linked<'a>, Fault<'a>> {
    let mut rest = query;
    let mut next = || {
        let part;
        (part, rest) = rest.split_once('/').unwrap_or((rest, &rest[rest.len()..]));
        part
    };
    let name = next();
    // Old URLs ask for the editor with `m+`.
    let name = name.strip_prefix("m+").unwrap_or(name);
    let name = ["_edit", "_play"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name);
    let (genre, pzpr) = find_genre(name, genres)?;
    let (mut first, mut variants) = (next(), Vec::new());
    if first.starts_with(char::is_alphabetic) {
        for flag in first.matches(|_| true) {
            variants.extend(
                pzpr.flags.iter().find(|own| own.0 == flag).ok_or_else(|| refuse_flag(first))?.1,
            );
        }
        first = next();
    }
    let cols = side(first, "columns")?;
    let rows = side(next(), "rows")?;
    let mut body = Body::new(rest.trim_end_matches('/'));
    let board = pzpr::url::read(pzpr.url, genre, &mut body, Shape { rows, cols })?;
    let rest = body.rest();
    if !pzpr::url::is_over(rest) {
        let cause = format!("the URL goes on after its {cols} columns and {rows} rows are full");
        return Err(Fault::at(rest, cause));
    }
    Ok(Linked { genre, variants, board, name, used: query, set_aside: &query[..0] })
}

/// The puzzle's URL, or why it has none. `usual` is what the number after its name is if it is left out.
pub fn write(puzzle: &PuzzleData, usual: Option<u32>) -> Result<String, String> {
    let genre = puzzle.genre.loaded();
    let Some(pzpr) = genre.pzpr else {
        return Err(format!("puzz.link has no {} puzzles", genre.name));
    };
    let flag = |&name: &&str| {
        let flag = pzpr.flags.iter().find(|flag| flag.1 == Some(name));
        flag.map(|flag| flag.0).ok_or_else(|| format!("the variant {name}"))
    };
    let parts = || {
        (genre.fits_pzpr)(puzzle.board.shape())?;
        let flags = genre.variants.iter().map(flag).collect::<Result<String, _>>()?;
        Ok((flags, pzpr::url::write(pzpr.url, genre, &puzzle.board, usual.unwrap_or(1).into())?))
    };
    let (flags, (Shape { rows, cols }, body)) =
        parts().map_err(|what: String| format!("a puzz.link URL cannot hold {what}"))?;
    let flags = if flags.is_empty() { flags } else { flags + "/" };
    // Chat programs drop the punctuation at the end of a URL.
    let guard = if body.ends_with(|c: char| c.is_ascii_alphanumeric()) { "" } else { "/" };

    let path = format!("{}/{flags}{cols}/{rows}/{body}", pzpr.names[0]);
    Ok(format!("{HOST}?{path}{}", if body.is_empty() { "" } else { guard }))
}
