//! Words for group elements, by Minkwitz's method.
