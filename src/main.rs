//! The `cubesift` program.

#[global_allocator]
static ALLOCATOR: cubesift::cli::Allocator = cubesift::cli::Allocator;

fn main() -> std::process::ExitCode {
    cubesift::cli::main()
}
