//! Which file a name or a standard stream stands for, through any link.

use std::fs::{self, File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::fd::AsFd as Stream;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Stream;
use std::path::Path;

use anyhow::{Result, bail};

/// Refuses an output that is one of the inputs, under any name. `-` is the standard stream.
///
/// Only a regular file can be lost: a terminal or a socket may well be both.
pub fn ensure_apart(output: &Path, inputs: &[&Path]) -> Result<()> {
    let is_standard = |path: &Path| path == Path::new("-");
    let Some(written) = about(output, io::stdout()).ok().filter(Metadata::is_file) else { return Ok(()) };
    let is_written = |input: &Path| {
        if cfg!(unix) {
            about(input, io::stdin()).is_ok_and(|read| is_same(&read, &written))
        } else {
            matches!((input.canonicalize(), output.canonicalize()), (Ok(read), Ok(written)) if read == written)
        }
    };
    let Some(input) = inputs.iter().find(|input| is_written(input)) else { return Ok(()) };
    let output = if is_standard(output) { "standard output".into() } else { output.display().to_string() };
    let input = if is_standard(input) { "standard input".into() } else { format!("the input {}", input.display()) };
    bail!("cannot write to {output}: it is the same file as {input}; name another")
}

/// Standard output or standard error, if that is this file already.
pub fn standard_stream(file: &Metadata) -> Option<File> {
    let streams = [duplicate(io::stdout()), duplicate(io::stderr())];
    streams.into_iter().flatten().find(|stream| stream.metadata().is_ok_and(|about| is_same(&about, file)))
}

/// A standard stream without its buffer.
pub fn duplicate(stream: impl Stream) -> io::Result<File> {
    #[cfg(unix)]
    let copy = stream.as_fd().try_clone_to_owned();
    #[cfg(windows)]
    let copy = stream.as_handle().try_clone_to_owned();
    copy.map(File::from)
}

fn about(path: &Path, standard: impl Stream) -> io::Result<Metadata> {
    if path == Path::new("-") { duplicate(standard)?.metadata() } else { fs::metadata(path) }
}

#[cfg(unix)]
fn is_same(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Only Unix tells a file's number.
#[cfg(not(unix))]
fn is_same(_: &Metadata, _: &Metadata) -> bool {
    false
}
