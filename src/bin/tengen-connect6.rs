//! The Connect6 engine, for GUIs.

fn main() -> std::process::ExitCode {
    tengen::internal::run_connect6()
}
