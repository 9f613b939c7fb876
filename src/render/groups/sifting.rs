//! The sifting that writes an element as a word.
