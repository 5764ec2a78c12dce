//! The handles, memory and callbacks of one run of a case.

mod callback;
mod ledger;
mod resource;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use clt_driver::{Arg, Word, lock};
use clt_eval::{Object, Value};

pub use callback::{CallbackLog, Heard, NativeLayout};
pub use ledger::{Held, Holding, HoldingId, Ledger};
pub use resource::{Data, Devices, Kind, Resource, Stride, View};

#[derive(Default)]
pub struct Objects {
    pub ledger: Ledger,
    /// By the number of their [`Object`].
    resources: Mutex<Vec<Arc<Resource>>>,
    /// Arguments whose memory the driver may use until teardown.
    kept: Mutex<Vec<Arg>>,
    is_misused: AtomicBool,
}

impl Objects {
    pub fn add(&self, resource: Resource) -> Object {
        let mut resources = lock(&self.resources);
        resources.push(Arc::new(resource));
        Object(resources.len() - 1)
    }

    pub fn value(&self, resource: Resource) -> Value {
        Value::Object(self.add(resource))
    }

    pub fn get(&self, object: Object) -> Arc<Resource> {
        lock(&self.resources)[object.0].clone()
    }

    /// What the spec named for this argument.
    pub fn of(&self, argument: &Arg) -> Option<Arc<Resource>> {
        argument.object.map(|object| self.get(object))
    }

    /// By its object, or else by its handle.
    pub fn holding_of(&self, argument: &Arg) -> Option<HoldingId> {
        self.of(argument).and_then(|resource| resource.holding).or_else(|| self.ledger.find(argument.word))
    }

    pub fn all(&self) -> Vec<Arc<Resource>> {
        lock(&self.resources).clone()
    }

    /// Resources do not change while they are in use, so a change makes a new one under the same number.
    pub fn change(&self, object: Object, change: impl FnOnce(&mut Resource)) {
        change(Arc::make_mut(&mut lock(&self.resources)[object.0]));
    }

    pub fn change_view(&self, object: Object, change: impl FnOnce(&mut View)) {
        self.change(object, |resource| change(resource.view.as_mut().expect("the object is memory")));
    }

    /// A handle that teardown releases unless a step does.
    pub fn own(&self, kind: &str, raw: Word, parent: Option<HoldingId>) -> Resource {
        let holding = self.ledger.hold(Holding::new(Held::Handle(kind.into()), raw, parent));
        Resource { holding: Some(holding), ..Resource::handle(kind, raw) }
    }

    pub fn keep(&self, arguments: impl IntoIterator<Item = Arg>) {
        lock(&self.kept).extend(arguments.into_iter().filter(|argument| argument.pointee.is_some()));
    }

    /// For when a queue that could not be finished may still write to it.
    pub fn keep_for_ever(&self) {
        std::mem::forget(std::mem::take(&mut *lock(&self.kept)));
    }

    /// The process is unfit for another case, as when a call was given a dead or wrong-kind handle.
    pub fn note_misuse(&self) {
        self.is_misused.store(true, Ordering::Relaxed);
    }

    pub fn is_misused(&self) -> bool {
        self.is_misused.load(Ordering::Relaxed)
    }
}
