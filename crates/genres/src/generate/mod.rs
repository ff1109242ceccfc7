//! Making puzzles of the genres whose generators need only their text.
