//! Where results go: standard output, or a file that is replaced only when the new one is whole.

mod draft;
#[cfg(target_os = "linux")]
mod pipe;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use draft::Draft;
use hanoi_core::notation::Sink;
use indicatif::HumanBytes;

/// More lines than this are not sent to a terminal unasked.
pub const TERMINAL_LINES: u32 = 100_000;

#[derive(Args, Clone, Debug)]
pub struct OutputOption {
    /// Write to FILE, which is replaced only when the new one is whole
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputOption {
    pub fn open(&self) -> Result<Output> {
        Output::open(self.output.as_deref())
    }
}

/// An unbuffered destination. Dropped without [`Output::finish`], it leaves an old file as it was.
pub struct Output {
    file: File,
    name: String,
    draft: Option<Draft>,
    #[cfg(target_os = "linux")]
    pipe: pipe::BlockSender,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, opened) = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => (path.display().to_string(), draft::open(path)),
            None => ("standard output".into(), standard_output().map(|file| (file, None))),
        };
        let (file, draft) = opened.with_context(|| format!("cannot write to {name}"))?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            pipe: pipe::BlockSender::new(&file),
            file,
            name,
            draft,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Whether to use colour, which follows the terminal and `NO_COLOR`.
    pub fn has_colour(&self) -> bool {
        self.draft.is_none() && anstream::AutoStream::choice(&self.file) != anstream::ColorChoice::Never
    }

    /// Refuses a new file that cannot fit. `bytes` gives `None` for 2^64 and more.
    pub fn ensure_room(&self, bytes: impl FnOnce() -> Option<u64>) -> Result<()> {
        if self.draft.is_none() {
            return Ok(());
        }
        match (bytes(), draft::free_bytes(&self.file)) {
            (None, _) => bail!("{} would be larger than any disk; ask for a part of it", self.name),
            (Some(bytes), Some(free)) if bytes > free => {
                bail!("{} would take {}, but its disk has {} free", self.name, HumanBytes(bytes), HumanBytes(free))
            }
            _ => Ok(()),
        }
    }

    /// Puts the file in its place, if all was `written`.
    pub fn finish(self, written: io::Result<()>) -> Result<()> {
        let placed = written.and_then(|()| self.draft.map_or(Ok(()), Draft::replace));
        placed.with_context(|| format!("cannot write to {}", self.name))
    }

    /// Writes everything through a buffer, and finishes.
    pub fn write_with(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut buffer = BufWriter::with_capacity(1 << 16, &mut self);
        let written = write(&mut buffer).and_then(|()| buffer.flush());
        drop(buffer);
        self.finish(written)
    }

    pub fn lines(self, lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
        self.write_with(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Only the standard handle knows how to show Unicode on a Windows console.
        if cfg!(windows) && self.is_terminal() { io::stdout().write(bytes) } else { self.file.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Sink for Output {
    #[cfg(target_os = "linux")]
    fn write_block(&mut self, id: u64, block: &[u8]) -> io::Result<()> {
        let sent = self.pipe.send(&self.file, id, block);
        self.file.write_all(&block[sent..])
    }
}

/// Standard output without its line buffer.
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}
