//! Unicode's box-drawing characters, by what leaves their middle.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    None,
    Light,
    Heavy,
    /// Heavy and dashed.
    Broken,
}

/// Ordered by the weights up, right, down and left, as the digits of a number in base 3.
const JOINTS: [char; 81] = [
    ' ', '╴', '╸', '╷', '┐', '┑', '╻', '┒', '┓', '╶', '─', '╾', '┌', '┬', '┭', '┎', '┰', '┱', '╺',
    '╼', '━', '┍', '┮', '┯', '┏', '┲', '┳', '╵', '┘', '┙', '│', '┤', '┥', '╽', '┧', '┪', '└', '┴',
    '┵', '├', '┼', '┽', '┟', '╁', '╅', '┕', '┶', '┷', '┝', '┾', '┿', '┢', '╆', '╈', '╹', '┚', '┛',
    '╿', '┦', '┩', '┃', '┨', '┫', '┖', '┸', '┹', '┞', '╀', '╃', '┠', '╂', '╉', '┗', '┺', '┻', '┡',
    '╄', '╇', '┣', '╊', '╋',
];

impl Stroke {
    pub fn light_if(drawn: bool) -> Stroke {
        if drawn { Stroke::Light } else { Stroke::None }
    }

    pub fn across(self) -> char {
        [' ', '─', '━', '╍'][self as usize]
    }

    pub fn upright(self) -> char {
        [' ', '│', '┃', '╏'][self as usize]
    }
}

/// Where the strokes up, right, down and left meet.
pub fn joint(strokes: [Stroke; 4]) -> char {
    JOINTS[strokes.iter().fold(0, |index, &stroke| 3 * index + (stroke as usize).min(2))]
}
