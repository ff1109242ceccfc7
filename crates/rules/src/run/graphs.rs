//! The words about paths along links, which are pairs of cells or of points. Each has its definition here, on known values.

use itertools::Itertools;
use pencilsat_board::Cell;
use pencilsat_cnf::UnionFind;
use pencilsat_model::expression::Truth;

use super::Machine;
use super::lists::Members;
use crate::fault::{Outcome, fail};
use crate::tree::Container;
use crate::value::{Origin, Value};
use crate::words::Paths;

type Vertices = Vec<(Cell, Truth)>;
type Links = Vec<(Cell, Cell, Truth)>;

impl Machine<'_> {
    fn vertices(&mut self, list: &Value) -> Outcome<Vertices> {
        if let Some(only) = self.as_point(list) {
            return Ok(vec![(only, Truth::TRUE)]);
        }
        let list = self.members(list).and_then(|list| self.alternatives(&list))?;
        let vertex = |(is_there, member): (Truth, Value)| match self.as_point(&member) {
            Some(point) => Ok((point, is_there)),
            None => {
                fail(format!("expected a cell or a point, but this is {}", self.shown(&member)))
            }
        };
        list.into_iter().map(vertex).collect()
    }

    /// If none are given, they are the pairs of neighbours among the vertices.
    fn links(&mut self, list: Option<&Value>, vertices: &Vertices) -> Outcome<Links> {
        let Some(list) = list else {
            let later = |&(cell, _): &(Cell, _)| {
                [(0, 1), (1, 0)].map(|(down, right)| {
                    (cell, Cell { row: cell.row + down, col: cell.col + right }, Truth::TRUE)
                })
            };
            return Ok(vertices.iter().flat_map(later).collect());
        };
        let list = self.members(list).and_then(|list| self.alternatives(&list))?;
        let link = |(is_there, member): (Truth, Value)| match member
            .pair()
            .map(|ends| ends.map(|end| self.as_point(&end)))
        {
            Some([Some(a), Some(b)]) => Ok((a, b, is_there)),
            _ => fail(format!(
                "a link is a pair of cells or of points, but this is {}",
                self.shown(&member)
            )),
        };
        list.into_iter().map(link).collect()
    }

    pub(super) fn along_links(&mut self, word: Paths, arguments: &[Value]) -> Outcome<Value> {
        let has_second = matches!(word, Paths::Reached | Paths::Joined);
        let first = self.vertices(&arguments[0])?;
        let second = if has_second { self.vertices(&arguments[1])? } else { Vec::new() };
        let links = self.links(arguments.get(1 + usize::from(has_second)), &first)?;
        let is_sure = |vertices: &Vertices| vertices.iter().all(|own| own.1 == Truth::TRUE);
        let mut vertices = first.clone();
        if matches!(word, Paths::Joined | Paths::Part) {
            if !is_sure(&first) || !is_sure(&second) {
                return fail("the ends of a path cannot depend on the answer");
            }
            vertices.extend(
                links
                    .iter()
                    .flat_map(|link| [(link.0, Truth::TRUE), (link.1, Truth::TRUE)])
                    .chain(second.iter().copied()),
            );
        }
        self.spend(8 * (vertices.len() + links.len()))?;
        if word == Paths::Part && first.len() != 1 {
            return fail("expected one cell or point");
        }
        if is_sure(&vertices) && is_sure(&second) && links.iter().all(|link| link.2 == Truth::TRUE)
        {
            return self.along_known_links(word, &vertices, &links, [&first, &second]);
        }
        let graph = self.expressions.graph(vertices, links);
        let cells = |vertices: &Vertices| vertices.iter().map(|own| own.0).collect_vec();
        Ok(match word {
            Paths::Connected => self.expressions.is_connected(&graph).into(),
            Paths::Reached => self.expressions.is_reached(&graph, &second)?.into(),
            Paths::Joined => {
                self.expressions.are_joined(&graph, [&cells(&first), &cells(&second)]).into()
            }
            Paths::Part => {
                let mut members = Members::default();
                self.expressions
                    .part(&graph, first[0].0)?
                    .into_iter()
                    .for_each(|(cell, truth)| members.push(truth, cell.into()));
                self.list(Container::List, members, Origin::Plain)?
            }
        })
    }

    fn along_known_links(
        &mut self,
        word: Paths,
        vertices: &Vertices,
        links: &Links,
        [first, second]: [&Vertices; 2],
    ) -> Outcome<Value> {
        // A link by default may end just beyond the last point.
        let grid = self.shape.corners().corners();
        self.spend(grid.area() / 4)?;
        let (mut parts, mut is_there) = (UnionFind::new(grid.area()), vec![false; grid.area()]);
        vertices.iter().for_each(|own| is_there[grid.index(own.0)] = true);
        for ends in links.iter().map(|link| [grid.index(link.0), grid.index(link.1)]) {
            if ends.iter().all(|&end| is_there[end]) {
                parts.unite(ends.into_iter());
            }
        }
        let part = |own: &(Cell, Truth)| parts.find(grid.index(own.0));
        let mut has_second = vec![false; grid.area()];
        second.iter().for_each(|own| has_second[part(own)] = true);
        Ok(Value::Bool(match word {
            Paths::Connected => first.iter().map(part).all_equal(),
            Paths::Reached => first.iter().all(|own| has_second[part(own)]),
            Paths::Joined => first.iter().any(|own| has_second[part(own)]),
            Paths::Part => {
                let own = part(&first[0]);
                return self.list_of(
                    vertices
                        .iter()
                        .filter(|other| part(other) == own)
                        .map(|other| other.0)
                        .sorted_unstable()
                        .dedup(),
                );
            }
        }))
    }
}
