//! Sound mixing for DOS games.
