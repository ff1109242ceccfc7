fn main() -> std::process::ExitCode {
    pencilsat::run_command_line()
}
