//! Sixty-four bytes with arithmetic on each, in the registers of any instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::traits::{Operation, Rows, Simd};

/// Sums and differences wrap. Either operand but the first may also be plain [`Rows`].
#[derive(Clone, Copy)]
pub(crate) struct Vector<S>(pub S, pub Rows);

impl<S> From<Vector<S>> for Rows {
    #[inline(always)]
    fn from(vector: Vector<S>) -> Self {
        vector.1
    }
}

macro_rules! operations {
    ($($name:ident $operation:ident $(in $operator:ident)?),+) => {
        $(operations!(@one $name $operation $($operator)?);)+
    };
    (@one $name:ident $operation:ident) => {
        impl<S: Simd> Vector<S> {
            #[inline(always)]
            pub fn $name(self, other: impl Into<Rows>) -> Self {
                Self(self.0, self.0.each(Operation::$operation, self.1, other.into()))
            }
        }
    };
    (@one $name:ident $operation:ident $operator:ident) => {
        impl<S: Simd, T: Into<Rows>> $operator<T> for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: T) -> Self {
                Self(self.0, self.0.each(Operation::$operation, self.1, other.into()))
            }
        }
    };
}

operations!(add Add in Add, sub Subtract in Sub, min Min, max Max);
operations!(bitand And in BitAnd, bitor Or in BitOr, bitxor Xor in BitXor);

impl<S: Simd> Vector<S> {
    /// Each byte divided by 16.
    #[inline(always)]
    pub fn high_halves(self) -> Self {
        Self(self.0, self.0.each(Operation::HighHalf, self.1, [15; 64]))
    }

    /// In each row, the bytes at these `places`.
    #[inline(always)]
    pub fn at(self, places: impl Into<Rows>) -> Self {
        Self(self.0, self.0.shuffle(self.1, places.into()))
    }

    /// In each row, the entries of `table` that these bytes number.
    #[inline(always)]
    pub fn look_up(self, table: Rows) -> Self {
        Self(self.0, table).at(self)
    }

    /// The bytes of `other` where `mask` is set, and its own elsewhere.
    #[inline(always)]
    pub fn blend(self, other: Self, mask: Rows) -> Self {
        (self ^ other) & mask ^ self
    }
}
