//! The memory objects, SVM and mappings that exist, and the memory that the host can change without a call.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::format::{Blob, Kind};
use crate::host::{self, Rows};
use crate::log::Log;

#[derive(Clone, Copy, Default)]
pub struct Object {
    /// The one that it is a part of, the start of the SVM that it is in, or zero.
    pub parent: u64,
    pub is_image: bool,
    /// The layer added `CL_MEM_COPY_HOST_PTR` to its flags, or to its parent's.
    pub is_zeroed: bool,
}

/// Fine-grained SVM, or the memory behind `CL_MEM_USE_HOST_PTR`. While no command uses it, a change is the host's.
struct Shared {
    rows: Rows,
    is_svm: bool,
    /// The application's, and one for each part.
    references: u64,
    commands: usize,
    mappings: usize,
    /// What it held when it was last looked at.
    seen: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Mapping {
    pub call: u64,
    /// Zero for SVM.
    pub object: u64,
    pub rows: Rows,
    pub is_written: bool,
}

#[derive(Default)]
pub struct Memory {
    /// One stays until its address is used again.
    objects: HashMap<u64, Object>,
    /// The end of each allocation, by its start.
    svm: BTreeMap<u64, u64>,
    /// By its handle or its start.
    shared: HashMap<u64, Shared>,
    /// By their pointer, oldest first.
    mappings: HashMap<u64, Vec<Mapping>>,
}

impl Memory {
    pub fn object(&self, handle: u64) -> Option<Object> {
        self.objects.get(&handle).copied()
    }

    pub fn add_object(&mut self, handle: u64, mut object: Object) {
        object.is_zeroed |= self.object(object.parent).is_some_and(|parent| parent.is_zeroed);
        self.shared.remove(&handle);
        self.objects.insert(handle, object);
        self.retain(handle);
    }

    pub fn add_svm(&mut self, start: u64, size: u64) {
        self.objects.remove(&start);
        self.svm.insert(start, start + size);
    }

    pub fn free_svm(&mut self, start: u64) {
        self.svm.remove(&start);
        self.shared.remove(&start);
        self.mappings.remove(&start);
    }

    /// The allocation that a pointer leads into.
    pub fn svm_at(&self, pointer: u64) -> Option<Range<u64>> {
        self.svm.range(..=pointer).next_back().map(|(start, end)| *start..*end).filter(|it| it.contains(&pointer))
    }

    pub fn share(&mut self, key: u64, rows: Rows) {
        let (is_svm, seen) = (self.svm.contains_key(&key), rows.packed().into_owned());
        self.shared.insert(key, Shared { rows, is_svm, references: 1, commands: 0, mappings: 0, seen });
    }

    pub fn has_shared(&self) -> bool {
        !self.shared.is_empty()
    }

    /// The shared memory that a handle or a pointer stands for, or is a part of.
    pub fn shared_behind(&self, word: u64) -> Option<u64> {
        let parents = std::iter::successors(Some(word), |handle| Some(self.object(*handle)?.parent));
        parents.take(4).chain(self.svm_at(word).map(|it| it.start)).find(|key| self.shared.contains_key(key))
    }

    fn change_shared(&mut self, word: u64, change: impl FnOnce(&mut Shared)) {
        self.shared_behind(word).and_then(|key| self.shared.get_mut(&key)).map(change);
    }

    pub fn retain(&mut self, handle: u64) {
        self.change_shared(handle, |shared| shared.references += 1);
    }

    /// After the last release the application may free the host's memory without another call.
    pub fn release(&mut self, handle: u64) {
        self.change_shared(handle, |shared| shared.references -= 1);
        if let Some(key) = self.shared_behind(handle).filter(|key| self.shared[key].references == 0) {
            self.shared.remove(&key);
        }
    }

    /// Before a command that may use it.
    pub fn lend(&mut self, key: u64, log: &mut Log) {
        let Some(shared) = self.shared.get_mut(&key) else { return };
        if shared.commands == 0 && shared.mappings == 0 {
            shared.log_change(key, Kind::HostWrote, log);
        }
        shared.commands += 1;
    }

    /// After that command. What a driver leaves behind `CL_MEM_USE_HOST_PTR` is its own affair, and is not logged.
    pub fn take_back(&mut self, key: u64, log: &mut Log) {
        let Some(shared) = self.shared.get_mut(&key).filter(|shared| shared.commands > 0) else { return };
        shared.commands -= 1;
        match shared.commands {
            0 if shared.is_svm => shared.log_change(key, Kind::DeviceWrote, log),
            0 if shared.mappings == 0 => shared.rows.packed()[..].clone_into(&mut shared.seen),
            _ => {}
        }
    }

    /// Whether it has changed although so many commands, which have not started, are all that use it.
    pub fn has_changed_before(&self, key: u64, commands: usize) -> bool {
        self.shared
            .get(&key)
            .is_some_and(|it| it.commands == commands && it.mappings == 0 && *it.rows.packed() != it.seen)
    }

    pub fn map(&mut self, pointer: u64, mapping: Mapping) {
        self.change_shared(mapping.object, |shared| shared.mappings += 1);
        self.mappings.entry(pointer).or_default().push(mapping);
    }

    /// The newest with this pointer.
    pub fn mapping(&self, pointer: u64, object: u64) -> Option<Mapping> {
        self.mappings.get(&pointer)?.iter().rfind(|mapping| mapping.object == object).copied()
    }

    pub fn unmap(&mut self, pointer: u64, mapping: Mapping) {
        self.change_shared(mapping.object, |shared| shared.mappings = shared.mappings.saturating_sub(1));
        let others = self.mappings.entry(pointer).or_default();
        others.retain(|other| other.call != mapping.call);
        if others.is_empty() {
            self.mappings.remove(&pointer);
        }
    }
}

impl Shared {
    fn log_change(&mut self, key: u64, kind: Kind, log: &mut Log) {
        let data = self.rows.packed();
        if *data != self.seen {
            let blobs = [log.keep(&data), if self.is_svm { Blob::Absent } else { log.keep(&self.seen) }];
            log.append(kind, &[key], &blobs);
            data[..].clone_into(&mut self.seen);
        }
    }
}

/// All that a command reads from `base` on, with the gaps between its rows.
pub fn from_base<'a>(base: u64, rows: Rows) -> &'a [u8] {
    host::accepted(base, rows.span().end - base)
}
