//! Decoders for the files that DOS games load.
