//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Diagnostic, text};

/// Reads the file at `path`. More than `max_bytes` are an error.
pub fn read(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
    read_from(&File::open(path).map_err(|error| build_read_error(path, &error))?, path, max_bytes)
}

/// As [`read`], from an open `file`.
pub fn read_from(file: &File, path: &Path, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    file.take(max_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| build_read_error(path, &error))?;
    if bytes.len() > max_bytes {
        return Err(Diagnostic::new_too_large(path.display(), max_bytes));
    }
    Ok(bytes)
}

fn build_read_error(path: &Path, error: &io::Error) -> Diagnostic {
    build_io_error(path, "cannot be read", error)
}

/// As [`read`], decoded and with normalized line endings.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, Diagnostic> {
    read(path, max_bytes).map(|bytes| text::normalize_line_endings(&text::decode(&bytes)))
}

/// Replaces the file at `path` atomically, so that a crash leaves the old contents or the new.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// As [`write`], for contents that `write_contents` produces incrementally.
pub fn write_with(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    if is_stream(path) {
        return write_stream(path, write_contents).map_err(|error| build_write_error(path, &error));
    }
    let target = resolve_output_path(path)?;
    let replace_file = || {
        let mut temporary_file = create_sibling_file(&target)?;
        if let Ok(metadata) = fs::metadata(&target) {
            temporary_file.as_file().set_permissions(metadata.permissions())?;
        }
        let mut buffered = io::BufWriter::new(temporary_file.as_file_mut());
        write_contents(&mut buffered)?;
        buffered.into_inner()?.sync_all()?;
        temporary_file.persist(&target)?;
        Ok(())
    };
    replace_file().map_err(|error| build_write_error(path, &error))
}

fn write_stream(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Reopening a standard stream would truncate the file that it is redirected to.
    let stream: Box<dyn Write> = if is_standard_output(path) {
        Box::new(io::stdout())
    } else if is_standard_error(path) {
        Box::new(io::stderr())
    } else {
        Box::new(File::options().write(true).open(path)?)
    };
    let mut buffered = io::BufWriter::new(stream);
    write_contents(&mut buffered)?;
    buffered.flush()
}

pub fn is_standard_output(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

fn is_standard_error(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"].map(Path::new).contains(&path)
}

/// Whether `path` is a device, a pipe or a standard stream: written to, and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_windows_device =
        || std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"));
    is_standard_output(path)
        || is_standard_error(path)
        || cfg!(windows) && is_windows_device()
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// The canonical path of the file that writing to `path` creates or replaces. The file need not
/// exist, and may be the target of a dangling symlink.
pub fn resolve_output_path(path: &Path) -> Result<PathBuf, Diagnostic> {
    let resolve = || {
        let mut target = std::path::absolute(path)?;
        // A symlink loop is not `NotFound`, so this ends.
        loop {
            if target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let error = match fs::canonicalize(&target) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => error,
                result => return result,
            };
            let (directory, name) = target.parent().zip(target.file_name()).ok_or(error)?;
            match fs::read_link(&target) {
                Ok(link) => target = directory.join(link),
                Err(_) => return Ok(fs::canonicalize(directory)?.join(name)),
            }
        }
    };
    resolve().map_err(|error| build_write_error(path, &error))
}

/// Checks that the file at `path` can be written, and leaves nothing behind. With `is_replaced`,
/// its directory must be writable even if the file exists.
pub fn check_writable(path: &Path, is_replaced: bool) -> Result<(), Diagnostic> {
    let target = resolve_output_path(path)?;
    let check = || {
        if let Ok(metadata) = fs::metadata(&target) {
            if metadata.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            match File::options().write(true).open(&target) {
                // A caller that appends reports a file in use when it opens the file.
                Err(error) if is_replaced || !is_sharing_violation(&error) => return Err(error),
                _ => {}
            }
        }
        if is_replaced || !target.exists() {
            create_sibling_file(&target)?;
        }
        Ok(())
    };
    check().map_err(|error| build_write_error(path, &error))
}

/// Whether Windows refused to open a file because of another handle to it.
pub fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// A temporary file in the directory of `target`, with the default permissions.
fn create_sibling_file(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(target), |name| File::create_new(name))
}

pub fn build_write_error(path: &Path, error: &io::Error) -> Diagnostic {
    build_io_error(path, "cannot be written", error)
}

/// Converts an I/O `error` on `path` to a diagnostic, whose message starts with `context`.
pub fn build_io_error(path: &Path, context: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(path.display(), format!("{context}: {error}"))
}
