//! Recurring blocks reach a pipe without being copied: they lie in a `memfd`, and `sendfile` lends
//! the pipe their pages. The reader may hold a page for long, so a block is never changed.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileTypeExt;

use rustix::fs::{MemfdFlags, memfd_create, sendfile};

use crate::patient::{Direction, Patient};

/// When the blocks pass this, they are dropped with their file and a new one begins.
const STORE_BYTES: u64 = 8 << 20;
const PIPE_BYTES: usize = 1 << 20;

pub struct BlockSender {
    /// False for anything but a pipe, and once the system has refused a call.
    usable: bool,
    store: Option<Store>,
}

struct Store {
    file: File,
    offsets: HashMap<u64, u64>,
    size: u64,
}

impl BlockSender {
    pub fn new(out: &File) -> Self {
        let usable = out.metadata().is_ok_and(|about| about.file_type().is_fifo());
        if usable {
            // A refusal only leaves the pipe at its usual size.
            let _ = rustix::pipe::fcntl_setpipe_size(out, PIPE_BYTES);
        }
        Self { usable, store: None }
    }

    /// Sends what it can of a block and says how much. The caller writes the rest plainly, and so
    /// meets any real error itself.
    pub fn send(&mut self, out: &File, id: u64, block: &[u8]) -> usize {
        let mut sent = 0;
        if self.usable
            && let Some((file, mut offset)) = self.stored(id, block)
        {
            while sent < block.len() {
                let lend = |out: &mut &File| Ok(sendfile(out, file, Some(&mut offset), block.len() - sent)?);
                match Patient(out).retry(Direction::Out, lend) {
                    Ok(0) | Err(_) => break,
                    Ok(bytes) => sent += bytes,
                }
            }
        }
        self.usable &= sent == block.len();
        sent
    }

    fn stored(&mut self, id: u64, block: &[u8]) -> Option<(&File, u64)> {
        if self.store.as_ref().is_none_or(|store| store.size > STORE_BYTES && !store.offsets.contains_key(&id)) {
            let file = memfd_create("hanoi-blocks", MemfdFlags::CLOEXEC).ok()?.into();
            self.store = Some(Store { file, offsets: HashMap::new(), size: 0 });
        }
        let store = self.store.as_mut()?;
        if !store.offsets.contains_key(&id) {
            store.file.write_all(block).ok()?;
            store.offsets.insert(id, store.size);
            store.size += block.len() as u64;
        }
        Some((&store.file, store.offsets[&id]))
    }
}
