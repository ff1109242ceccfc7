//! Making puzzles of this genre.
