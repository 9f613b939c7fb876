//! The `cubesift` program.

fn main() -> std::process::ExitCode {
    cubesift::cli::main()
}
