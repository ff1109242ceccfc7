//! Values as people read them: in f-strings, and in our messages.

use std::fmt::Write;
use std::rc::Rc;

use pencilsat_board::Cell;
use pencilsat_read::{Quoted, is_unprintable};

use super::Machine;
use crate::fault::{Located, Outcome, fail};
use crate::limits::MAX_TEXT_BYTES;
use crate::tree::{Container, Expr, Kind, Target};
use crate::value::{List, Origin, Value};

/// A list is cut short after so many bytes.
const MAX_LIST_BYTES: usize = 80;

/// Writing to a string cannot fail, so the results are dropped.
fn write(value: &Value, out: &mut String, end: usize) {
    match value {
        Value::Unset | Value::Joined(_) | Value::None => out.push_str("None"),
        Value::Bool(holds) => out.push_str(if *holds { "True" } else { "False" }),
        Value::Int(number) => out.push_str(itoa::Buffer::new().format(*number)),
        &Value::Cell(point) => {
            let (Cell { row, col }, mut digits) = (point.into(), itoa::Buffer::new());
            for (letter, number) in [('r', row), ('c', col)] {
                out.push(letter);
                out.push_str(digits.format(number + 1));
            }
        }
        &Value::Edge(a, b) => _ = write!(out, "{}|{}", Cell::from(a), Cell::from(b)),
        Value::Pair(a, b) => _ = write!(out, "({a}, {b})"),
        Value::Text(text) | Value::Sentence(text) => out.push_str(text),
        Value::List(list) => write_list(list, out, end),
        Value::Range(steps) if steps.len > 0 => {
            _ = write!(out, "{} to {}", steps.start, steps.at(steps.len - 1))
        }
        Value::Range(_) => out.push_str("nothing"),
        Value::Dict(_) => out.push('…'),
        Value::Truth(_) | Value::Number(_) | Value::Cases(_) => out.push('?'),
    }
}

fn write_list(list: &List, out: &mut String, end: usize) {
    let cell = |item: Option<&Value>| {
        if let Some(&Value::Cell(point)) = item { Some(Cell::from(point)) } else { None }
    };
    let is_straight = |first: Cell, last: Cell| {
        let at = |step: usize| {
            if first.row == last.row {
                Cell { col: first.col + step, ..first }
            } else {
                Cell { row: first.row + step, ..first }
            }
        };
        list.items.len() > 2
            && list.items.iter().enumerate().all(|(step, item)| cell(Some(item)) == Some(at(step)))
    };
    match (&list.origin, cell(list.items.first()).zip(cell(list.items.last()))) {
        _ if !list.present.is_empty() => out.push('?'),
        (Origin::Room, Some((first, _))) => _ = write!(out, "the room at {first}"),
        (Origin::Row, Some((first, _))) => _ = write!(out, "row {}", first.row + 1),
        (Origin::Column, Some((first, _))) => _ = write!(out, "column {}", first.col + 1),
        (_, Some((first, last))) if is_straight(first, last) => {
            write(&first.into(), out, end);
            out.push_str(" to ");
            write(&last.into(), out, end);
        }
        _ => {
            let brackets = if list.container == Container::Tuple { ['(', ')'] } else { ['[', ']'] };
            out.push(brackets[0]);
            for (place, item) in list.items.iter().enumerate() {
                out.push_str(if place > 0 { ", " } else { "" });
                if out.len() >= end {
                    out.push('…');
                    break;
                }
                write(item, out, end);
            }
            out.push(brackets[1]);
        }
    }
}

impl<'a> Machine<'a> {
    fn append(&mut self, value: &Value, out: &mut String, start: usize) -> Outcome<()> {
        write(value, out, out.len() + MAX_LIST_BYTES);
        if let Value::List(list) = value {
            self.spend(list.items.len())?;
        }
        match out.len() - start <= MAX_TEXT_BYTES {
            true => self.spend(2),
            false => fail(format!("a text has at most {MAX_TEXT_BYTES} bytes")),
        }
    }

    pub(super) fn format(&mut self, pieces: &'a [Expr]) -> Outcome<Value> {
        let values =
            pieces.iter().map(|piece| self.evaluate(piece)).collect::<Outcome<Vec<_>>>()?;
        self.joined(&values)
    }

    pub(super) fn joined(&mut self, pieces: &[Value]) -> Outcome<Value> {
        let mut text = String::new();
        pieces.iter().try_for_each(|piece| self.append(piece, &mut text, 0))?;
        self.allocate(64 + text.capacity())?;
        let is_exact = pieces.iter().all(|piece| matches!(piece, Value::Text(_) | Value::Int(_)));
        Ok(if is_exact { Value::text(text) } else { Value::Sentence(Rc::new(text)) })
    }

    /// Appends a rule's sentence, as one line that is safe to print.
    pub(super) fn write_sentence(&mut self, sentence: &'a Expr, out: &mut String) -> Outcome<()> {
        let start = out.len();
        let pieces = if let Kind::Format(pieces) = &sentence.kind {
            pieces
        } else {
            std::slice::from_ref(sentence)
        };
        self.spend(pieces.len())?;
        // What `(s)` becomes, by the latest number.
        let mut ending = None;
        for piece in pieces {
            match piece.kind {
                Kind::Text(text)
                    if out.len() - start + self.texts[text].len() <= MAX_TEXT_BYTES =>
                {
                    match ending.and_then(|own| Some((self.texts[text].split_once("(s)")?, own))) {
                        Some(((before, after), ending)) => out.extend([before, ending, after]),
                        None => out.push_str(&self.texts[text]),
                    }
                }
                _ => {
                    let value = self.evaluate(piece)?;
                    if let Value::Int(_) | Value::Number(_) = value {
                        ending = Some(if matches!(value, Value::Int(1)) { "" } else { "s" });
                    }
                    self.append(&value, out, start).at(&sentence.span)?;
                }
            }
        }
        if !out.as_bytes()[start..]
            .iter()
            .fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
        {
            let plain = out.split_off(start).replace(is_unprintable, " ");
            out.push_str(&plain);
        }
        Ok(())
    }

    /// A value in a message.
    pub(super) fn shown(&self, value: &Value) -> String {
        let mut text = String::new();
        write(value, &mut text, MAX_LIST_BYTES / 2);
        match value {
            Value::Text(_) | Value::Sentence(_) => Quoted(&text).to_string(),
            _ => text
                .chars()
                .take(MAX_LIST_BYTES)
                .map(|c| if is_unprintable(c) { ' ' } else { c })
                .collect(),
        }
    }

    /// Such as "where c is r2c3", unless the value says nothing.
    #[cold]
    pub(super) fn circumstance(&self, target: &Target, value: &Value) -> Option<String> {
        fn names(target: &Target, all: &[String]) -> String {
            match target {
                Target::Variable(variable) => format!("{:.40}", all[*variable]),
                Target::Unpack(_, parts) => format!(
                    "({})",
                    parts
                        .iter()
                        .take(4)
                        .map(|part| names(part, all))
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            }
        }
        let says_something = !value.is_unknown() && !matches!(value, Value::Dict(_));
        says_something.then(|| {
            format!("where {} is {}", names(target, &self.program.variables), self.shown(value))
        })
    }
}
