//! The `pourchase` command line.

fn main() -> std::process::ExitCode {
    pourchase::cli::main()
}
