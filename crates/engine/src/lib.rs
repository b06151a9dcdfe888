//! A game engine for MS-DOS.
