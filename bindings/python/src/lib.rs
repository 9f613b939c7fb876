//! `cubesift._core`: the classes of the Python package, and the calls behind its functions.

mod calls;
mod commands;
mod group;
mod homomorphism;
mod perm;
mod picture;
mod puzzle;

#[global_allocator]
static ALLOCATOR: cubesift::cli::Allocator = cubesift::cli::Allocator;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::commands::{Question, Replies, main, scramble, two_phase, vector_path};
    #[pymodule_export]
    use super::group::{Elements, Group};
    #[pymodule_export]
    use super::homomorphism::Homomorphism;
    #[pymodule_export]
    use super::perm::Perm;
    #[pymodule_export]
    use super::picture::{Picture, show};
    #[pymodule_export]
    use super::puzzle::{Alg, Puzzle};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
