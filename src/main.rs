//! The `shannon` binary.

fn main() {
    shannon_cli::run(std::env::args_os())
}
