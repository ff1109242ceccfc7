//! A family with a value for each of its parameters, written as `NAME:KEY=VALUE,KEY=VALUE`.

use itertools::Itertools;
use pencilsat_engine::generate::Grade;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;
use serde_json::{Map, Value};

use crate::{Families, Family, range};

const MAX_ORDERS: usize = 100_000;

/// The caller chooses the values that the text does not give.
#[derive(Clone, Debug)]
pub struct Order {
    pub family: Family,
    pub size: Option<Shape>,
    pub count: Option<u64>,
    pub encoding: Option<String>,
    pub(crate) difficulty: Option<Grade>,
    /// One for each of the family's parameters.
    pub(crate) values: Vec<usize>,
    /// Each key that was given a range, with its value here.
    pub ranged: Vec<(String, String)>,
}

impl Order {
    /// One for each choice of values from its ranges. The last range changes fastest.
    pub fn parse(text: &str, families: &Families) -> Result<Vec<Order>> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let family = families.find(name)?;
        let values = family.parameters().iter().map(|parameter| parameter.usual).collect();
        let (ranged, mut keys) = (Vec::new(), Vec::new());
        let mut orders = vec![Order {
            family,
            size: None,
            count: None,
            encoding: None,
            difficulty: None,
            values,
            ranged,
        }];
        for setting in settings.split_terminator(',') {
            let outcome = match setting.split_once('=') {
                None => Err("expected KEY=VALUE".into()),
                Some((key, _)) if keys.contains(&key) => Err(format!("{key} is given twice")),
                Some((key, value)) => {
                    keys.push(key);
                    Order::set_in_all(&orders, key, value)
                }
            };
            orders = outcome
                .map_err(|why| ErrorKind::Input.because(format!("{name}: {setting:?}: {why}")))?;
        }
        Ok(orders)
    }

    fn set_in_all(
        orders: &[Order],
        key: &str,
        text: &str,
    ) -> std::result::Result<Vec<Order>, String> {
        let values = range::values(text)?;
        if orders.len() * values.len() > MAX_ORDERS || key == "count" && values.len() > 1 {
            return Err(format!(
                "the count takes no range, and the others at most {MAX_ORDERS} choices in all"
            ));
        }
        let one = |(order, value): (&Order, &String)| {
            let mut order = order.clone();
            order.ranged.extend(text.contains("..").then(|| (key.into(), value.clone())));
            order.set(key, value).map(|()| order)
        };
        orders.iter().cartesian_product(&values).map(one).collect()
    }

    /// One step harder or easier, if there is such an order: by its size, or else by its first parameter.
    pub fn stepped(&self, step: isize) -> Option<Order> {
        let mut order = self.clone();
        if let Some(Shape { rows, cols }) = self.shape() {
            let side = |side: usize| side.checked_add_signed(step).filter(|&side| side > 0);
            order.size = Some(Shape { rows: side(rows)?, cols: side(cols)? });
        } else {
            let allowed = &self.family.parameters()[0].range;
            order.values[0] =
                self.values[0].checked_add_signed(step).filter(|own| allowed.contains(own))?;
        }
        Some(order)
    }

    fn set(&mut self, key: &str, value: &str) -> std::result::Result<(), String> {
        let (parameters, is_generated) =
            (self.family.parameters(), matches!(self.family, Family::Generated(..)));
        let has_size = self.family.usual_size().is_some();
        match key {
            "size" if has_size => self.size = Some(parse_size(value)?),
            "encoding" => self.encoding = Some(value.to_owned()),
            "count" => {
                self.count = Some(
                    value
                        .parse()
                        .ok()
                        .filter(|&count| count > 0)
                        .ok_or("expected a number from 1 up")?,
                )
            }
            "difficulty" if is_generated => {
                let grade = Grade::named(value);
                self.difficulty = Some(
                    grade.ok_or_else(|| format!("the grades are {}", Grade::all().join(", ")))?,
                );
            }
            _ => {
                let Some((index, parameter)) =
                    parameters.iter().find_position(|parameter| parameter.name == key)
                else {
                    let own = parameters
                        .iter()
                        .map(|parameter| parameter.name)
                        .chain(is_generated.then_some("difficulty"));
                    return Err(format!(
                        "the keys are {}",
                        own.chain(has_size.then_some("size"))
                            .chain(["count", "encoding"])
                            .join(", ")
                    ));
                };
                let (number, range) = (value.parse().ok(), &parameter.range);
                self.values[index] =
                    number.filter(|number| range.contains(number)).ok_or_else(|| {
                        format!("expected a number from {} to {}", range.start(), range.end())
                    })?;
            }
        }
        Ok(())
    }

    /// Unless the family has no size.
    pub(crate) fn shape(&self) -> Option<Shape> {
        self.family.usual_size().map(|usual| self.size.unwrap_or(usual))
    }

    /// The values that determine the puzzle, apart from the seed.
    pub fn parameters(&self) -> Map<String, Value> {
        let size =
            self.shape().map(|Shape { rows, cols }| ("size", format!("{rows}x{cols}").into()));
        let numbers = self
            .family
            .parameters()
            .iter()
            .zip(&self.values)
            .map(|(parameter, &value)| (parameter.name, value.into()));
        let all = size.into_iter().chain(numbers);
        all.chain(self.difficulty.map(|grade| ("difficulty", grade.name().into())))
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }

    /// The name of the puzzle with this number, such as `family-4x3-rooms6-1-2`.
    pub fn name(&self, seed: u64, number: u64) -> String {
        let word = |(key, value): (String, Value)| match value {
            Value::String(text) => text,
            number => format!("{key}{number}"),
        };
        format!(
            "{}-{}-{seed}-{number}",
            self.family.name(),
            self.parameters().into_iter().map(word).join("-")
        )
    }
}
