//! Reading and writing that wait. Some parent processes hand over a non-blocking pipe, and its mode
//! is shared with them, so it is not ours to change.

use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd as Stream;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Stream;

/// A stream that blocks, whatever its mode.
pub struct Patient<S>(pub S);

#[derive(Clone, Copy)]
pub enum Direction {
    In,
    Out,
}

impl<S: Stream> Patient<S> {
    /// Repeats a call until the stream is ready for it.
    pub fn retry<T>(&mut self, direction: Direction, mut call: impl FnMut(&mut S) -> io::Result<T>) -> io::Result<T> {
        loop {
            match call(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.wait(direction)?,
                other => return other,
            }
        }
    }

    #[cfg(unix)]
    fn wait(&self, direction: Direction) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};

        let event = match direction {
            Direction::In => PollFlags::IN,
            Direction::Out => PollFlags::OUT,
        };
        rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&self.0, event)], None))?;
        Ok(())
    }

    #[cfg(not(unix))]
    fn wait(&self, _: Direction) -> io::Result<()> {
        std::thread::sleep(std::time::Duration::from_millis(1));
        Ok(())
    }
}

impl<S: Stream + Read> Read for Patient<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::In, |stream| stream.read(buffer))
    }
}

impl<S: Stream + Write> Write for Patient<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Out, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Direction::Out, Write::flush)
    }
}
