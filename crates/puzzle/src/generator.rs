//! What a genre provides so that its puzzles can be generated.
