//! Fixed-point numbers, vectors, trigonometry and seeded random numbers.

mod angle;
mod fixed;
mod random;
mod vector;

pub use angle::Angle;
pub use fixed::Fixed;
pub use random::Random;
pub use vector::Vec2;

/// Derives `+=` and its like from `+` and its like.
macro_rules! assigning {
    ($($trait:ident $method:ident $plain:ident $operator:tt),*) => {$(
        assigning!(Fixed: $trait $method $plain $operator);
        assigning!(crate::Point: $trait $method $plain $operator);
        assigning!(Vec2: $trait $method $plain $operator);
    )*};
    ($type:ty: $trait:ident $method:ident $plain:ident $operator:tt) => {
        impl<T> core::ops::$trait<T> for $type
        where
            Self: core::ops::$plain<T, Output = Self>,
        {
            #[inline]
            fn $method(&mut self, other: T) {
                *self = *self $operator other;
            }
        }
    };
}

assigning!(AddAssign add_assign Add +, SubAssign sub_assign Sub -);
assigning!(MulAssign mul_assign Mul *, DivAssign div_assign Div /);
