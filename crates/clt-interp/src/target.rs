//! One device, with the context and the queue that clt's own calls use there. Each is made when first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use clt_api::Given;
use clt_driver::{Arg, Caller, Region, Word, lock};
use clt_eval::{Object, Result};
use clt_syntax::{Diagnostic, Span};

use crate::objects::{Devices, HoldingId, Objects, Resource, View};

/// A handle that outlives a case, for the next one. It is made when first needed.
pub type SharedHandle = Arc<Mutex<Option<Word>>>;

/// Without one of them, the case makes its own.
#[derive(Default)]
pub struct SharedHandles {
    pub context: Option<SharedHandle>,
    pub queue: Option<SharedHandle>,
    /// For the first `new_context` on the same device. Whoever takes it from here has it for this case.
    pub second_context: Mutex<Option<SharedHandle>>,
}

pub struct Target {
    /// `None` without a device.
    caller: Option<Caller>,
    objects: Arc<Objects>,
    shared: SharedHandles,
    is_profiled: bool,
    /// Its context is one that the steps made, and may lack the given device.
    is_of_steps: bool,
    /// Its context, unless that is the given one.
    parent: Option<HoldingId>,
    /// The platform and the device.
    given: [OnceLock<Object>; 2],
    context: Mutex<Option<Object>>,
    queue: Mutex<Option<Object>>,
    /// For the other contexts of the case.
    others: Mutex<HashMap<HoldingId, Arc<Target>>>,
}

impl Target {
    pub fn new(caller: Option<Caller>, objects: Arc<Objects>, shared: SharedHandles, is_profiled: bool) -> Self {
        let (parent, given, context, queue, others) = Default::default();
        Self { caller, objects, shared, is_profiled, is_of_steps: false, parent, given, context, queue, others }
    }

    pub fn caller(&self) -> Option<&Caller> {
        self.caller.as_ref()
    }

    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// The target whose context holds this resource.
    pub fn of(self: &Arc<Self>, resource: &Resource) -> Arc<Self> {
        let own = lock(&self.context).and_then(|context| self.objects.get(context).holding);
        let other = self.objects.ledger.ancestor(resource.holding, "cl_context").filter(|it| Some(*it) != own);
        let Some(holding) = other.filter(|_| self.caller.is_some()) else { return self.clone() };
        let make = || {
            let context = Resource::handle("cl_context", self.objects.ledger.get(holding).raw);
            let context = self.objects.add(Resource { holding: Some(holding), ..context });
            Arc::new(Self { is_of_steps: true, ..self.beside(self.caller.clone(), context) })
        };
        lock(&self.others).entry(holding).or_insert_with(make).clone()
    }

    fn beside(&self, caller: Option<Caller>, context: Object) -> Self {
        let parent = self.objects.get(context).holding;
        Self {
            parent,
            context: Some(context).into(),
            ..Self::new(caller, self.objects.clone(), SharedHandles::default(), self.is_profiled)
        }
    }

    /// Makes a context for the caller's device, in which clt then works as it does in the given one.
    pub fn add_context(&self, caller: Option<Caller>, span: Span) -> Result<Object> {
        let raw = caller.as_ref().map_or(Ok(0), |caller| self.another_context(caller, span))?;
        let devices = caller.as_ref().map(|caller| Devices::Listed([caller.device.id].into()));
        let context = self.objects.add(Resource { devices, ..self.objects.own("cl_context", raw, None) });
        let other = self.beside(caller, context);
        lock(&self.others).extend(other.parent.map(|holding| (holding, Arc::new(other))));
        Ok(context)
    }

    /// The case gets a reference to it.
    fn another_context(&self, caller: &Caller, span: Span) -> Result<Word> {
        let is_same_device = self.caller().is_some_and(|own| own.device.id == caller.device.id);
        let Some(shared) = lock(&self.shared.second_context).take_if(|_| is_same_device) else {
            return caller.create_context(span);
        };
        let mut shared = lock(&shared);
        let context = shared.map_or_else(|| caller.create_context(span), Ok)?;
        caller.demand("clRetainContext", [(*shared.insert(context)).into()], span).map(|_| context)
    }

    /// Whether the case has a context from [`Self::add_context`].
    pub fn has_added_context(&self) -> bool {
        lock(&self.others).values().any(|other| !other.is_of_steps)
    }

    /// For what is made in it.
    pub fn parent(&self) -> Option<HoldingId> {
        self.parent
    }

    pub fn is_of_steps(&self) -> bool {
        self.is_of_steps
    }

    pub fn platform(&self) -> Object {
        let raw = self.caller().map_or(0, |caller| caller.device.platform);
        *self.given[0].get_or_init(|| self.objects.add(Resource::handle("cl_platform_id", raw)))
    }

    pub fn device(&self) -> Object {
        let raw = self.caller().map_or(0, |caller| caller.device.id);
        *self.given[1].get_or_init(|| self.objects.add(Resource::handle("cl_device_id", raw)))
    }

    pub fn devices(&self) -> Option<Devices> {
        self.caller().map(|caller| Devices::Listed([caller.device.id].into()))
    }

    pub fn context(&self, span: Span) -> Result<Object> {
        let shared = self.shared.context.as_deref();
        self.made_once(&self.context, shared, "cl_context", |caller| caller.create_context(span))
    }

    pub fn queue(&self, span: Span) -> Result<Object> {
        let (shared, mut is_deferred) = (self.shared.queue.as_deref(), false);
        let queue = self.made_once(&self.queue, shared, "cl_command_queue", |caller| {
            let context = self.context_handle(span)?;
            let deferred = self.is_of_steps.then(|| caller.port.defer_device(context)).flatten();
            is_deferred = deferred.is_some();
            let device = deferred.map_or_else(|| self.device_in(caller, context, span), Ok)?;
            let properties = if self.is_profiled { caller.constant("CL_QUEUE_PROFILING_ENABLE") } else { 0 };
            caller.demand("clCreateCommandQueue", [context, device, properties].map(Arg::from), span)
        });
        // The port may have forgotten a deferred value by the next use.
        lock(&self.queue).take_if(|_| is_deferred);
        queue
    }

    /// A queue that no step knows of. The caller releases it.
    pub fn spare_queue(&self, caller: &Caller, span: Span) -> Result<Word> {
        let context = self.context_handle(span)?;
        let device = self.device_in(self.caller().unwrap_or(caller), context, span)?;
        caller.demand("clCreateCommandQueue", [context, device, 0].map(Arg::from), span)
    }

    fn device_in(&self, caller: &Caller, context: Word, span: Span) -> Result<Word> {
        let (given, query) = (caller.device.id, caller.constant("CL_CONTEXT_DEVICES"));
        let devices =
            if self.is_of_steps { caller.handles("clGetContextInfo", &[context, query], span)? } else { Vec::new() };
        Ok(devices.first().copied().filter(|_| !devices.contains(&given)).unwrap_or(given))
    }

    pub fn context_handle(&self, span: Span) -> Result<Word> {
        self.living(self.context(span)?, Given::Context, span)
    }

    pub fn queue_handle(&self, span: Span) -> Result<Word> {
        self.living(self.queue(span)?, Given::Queue, span)
    }

    /// A given object for clt's own calls.
    pub fn living(&self, object: Object, given: Given, span: Span) -> Result<Word> {
        let resource = self.objects.get(object);
        let Some(end) = self.objects.ledger.end_of(resource.holding) else { return Ok(resource.raw) };
        let name = if self.is_of_steps { "the object's context".to_owned() } else { format!("`{}`", given.name()) };
        let mistake = Diagnostic::error(span, format!("this needs {name}, which the steps have released"));
        Err(mistake.also(end, "released here").help("move this before that step").into())
    }

    pub fn has_queue(&self) -> bool {
        lock(&self.queue).is_some()
    }

    pub fn existing_queue(&self) -> Option<Word> {
        lock(&self.queue).map(|queue| self.objects.get(queue).raw)
    }

    /// The queue that it shares with other cases, if this one has used it.
    pub fn shared_queue(&self) -> Option<Word> {
        lock(self.shared.queue.as_ref()?).filter(|_| self.has_queue())
    }

    /// All the memory behind a pointer, if it is there to be touched.
    pub fn region(&self, pointer: &Resource) -> Option<Region> {
        let size = pointer.view.as_ref().and_then(View::size).filter(|_| pointer.raw != 0);
        pointer.memory.clone().or_else(|| self.caller()?.port.region(pointer.raw, size?))
    }

    fn made_once(
        &self,
        slot: &Mutex<Option<Object>>,
        shared: Option<&Mutex<Option<Word>>>,
        kind: &str,
        make: impl FnOnce(&Caller) -> Result<Word>,
    ) -> Result<Object> {
        let mut slot = lock(slot);
        if let Some(object) = *slot {
            return Ok(object);
        }
        let resource = match (&self.caller, shared.map(lock)) {
            (None, _) => self.objects.own(kind, 0, None),
            (Some(caller), None) => self.objects.own(kind, make(caller)?, self.parent),
            (Some(caller), Some(mut shared)) => {
                let raw = shared.map_or_else(|| make(caller), Ok)?;
                Resource::handle(kind, *shared.insert(raw))
            }
        };
        Ok(*slot.insert(self.objects.add(Resource { devices: self.devices(), ..resource })))
    }
}
