//! Standard output and standard error, either of which a reader such as `head` may close.

use std::io::{self, Write};

/// Shadows the standard macro in every module of `cli`. That one panics if stderr is closed.
macro_rules! eprintln {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($argument)*);
    }};
}

/// Standard output that discards what is written to a closed pipe, so that a command still writes
/// its files and exits with its own status.
pub struct Stdout;

pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if is_broken_pipe(&error) => Ok(bytes.len()),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match io::stdout().flush() {
            Err(error) if is_broken_pipe(&error) => Ok(()),
            result => result,
        }
    }
}
