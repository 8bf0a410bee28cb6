fn main() -> std::process::ExitCode {
    rowcall::run(std::env::args_os())
}
