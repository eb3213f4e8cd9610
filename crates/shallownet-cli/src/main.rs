//! The `shallownet` command.

fn main() -> std::process::ExitCode {
    shallownet_cli::run(std::env::args_os()).into()
}
