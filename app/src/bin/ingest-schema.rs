//! `rowcall ingest` under its other name.

fn main() -> std::process::ExitCode {
    rowcall::run(["rowcall".into(), "ingest".into()].into_iter().chain(std::env::args_os().skip(1)))
}
