//! KPuzzle definitions in JSON.
