use std::process::ExitCode;

fn main() -> ExitCode {
    banrye::run(std::env::args_os(), &mut anstream::stdout()).into()
}
