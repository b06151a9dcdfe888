//! Software drawing for 256-colour games.
