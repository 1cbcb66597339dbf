//! Why an entry or an archive cannot be read. Each message follows a path in a [`Diagnostic`].
//!
//! [`Diagnostic`]: crate::common::Diagnostic

use std::io;
use std::sync::Arc;

use thiserror::Error;

/// Why an entry of a directory must not be opened.
#[derive(Clone, Debug, Error)]
pub enum EntryError {
    #[error("is a symbolic link to a path outside the submission")]
    LinkOutsideSubmission,
    #[error("is a symbolic link that forms a loop")]
    LinkLoop,
    #[error("is a symbolic link to a directory, inside another linked directory")]
    NestedLink,
    #[error("is a broken symbolic link")]
    BrokenLink,
    #[error("is a broken symbolic link: {0}")]
    UnresolvedLink(Arc<io::Error>),
    #[error("is a symbolic link whose target is too long")]
    LinkTargetTooLong,
    #[error("is a hard link to a file outside the archive")]
    HardLinkOutsideArchive,
    #[error("is not a regular file: named pipes, sockets and devices are not read")]
    NotRegularFile,
    #[error("exceeds the path depth limit of {limit}")]
    PathTooDeep { limit: usize },
    #[error("occurs more than once in the archive, with different contents")]
    ConflictingDuplicate,
    #[error("cannot be read: {0}")]
    Unreadable(Arc<io::Error>),
}

#[derive(Debug, Error)]
#[error("it exceeds the limit of {limit} entries")]
pub struct EntryLimitError {
    pub limit: usize,
}

/// Why an archive, or a member of one, cannot be read.
#[derive(Debug, Error)]
pub enum ArchiveError {
    #[error("the file is empty")]
    Empty,
    #[error("unsupported format {format}")]
    UnsupportedFormat { format: &'static str },
    #[error("its contents are not zip, gzip or tar data")]
    UnknownFormat,
    #[error("it is truncated or corrupt: {0}")]
    Corrupt(Box<dyn std::error::Error + Send + Sync>),
    #[error("it is corrupt: its entries overlap")]
    OverlappingEntries,
    #[error("it is encrypted: repack the archive without a password")]
    Encrypted,
    #[error("its size differs from the size in the archive's index")]
    SizeMismatch,
    /// A tar archive's other members are not kept, so only a link can refer to one.
    #[error("it links to a file that is not named *.lua")]
    NotLuaFile,
    #[error("it is larger than the limit of {} MiB", .limit_bytes >> 20)]
    MemberTooLarge { limit_bytes: usize },
    #[error("an entry's headers exceed the limit of {} MiB", .limit_bytes >> 20)]
    HeadersTooLarge { limit_bytes: u64 },
    #[error("an entry's path exceeds the limit of {limit_bytes} bytes")]
    PathTooLong { limit_bytes: usize },
    #[error("it exceeds the limit of {} MiB of {resource}", .limit_bytes >> 20)]
    BudgetExceeded { limit_bytes: u64, resource: &'static str },
    #[error("it exceeds the limit of {limit} nested archives")]
    NestedTooDeeply { limit: u32 },
    #[error("the submission exceeds the limit of {limit} archives")]
    TooManyArchives { limit: u32 },
    #[error(transparent)]
    TooManyEntries(#[from] EntryLimitError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ArchiveError {
    pub fn from_corruption(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Corrupt(cause.into())
    }

    /// Whether the archive's format or compression method is unsupported.
    pub fn is_unsupported(&self) -> bool {
        match self {
            Self::Io(error) => error.kind() == io::ErrorKind::Unsupported,
            _ => matches!(self, Self::UnsupportedFormat { .. }),
        }
    }
}
