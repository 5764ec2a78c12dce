//! The callbacks that `call` steps pass, and the steps that run inside them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clt_api::{Callback, Part};
use clt_driver::{Arg, Connection, Content, Driver, Word, failure, lock, unjudged};
use clt_eval::{Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_value::{Scalar, Type};

use crate::call::Call;
use crate::frame::{CallbackSteps, Frame};
use crate::objects::{CallbackLog, Kind, NativeLayout, Resource, View};
use crate::scope::Origin;
use crate::{outline, teardown};

/// How long after its command's end a callback may come.
const LATENESS: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Callbacks(Mutex<Vec<Arc<Installed>>>);

pub struct Installed {
    log: Arc<CallbackLog>,
    /// The driver keeps the callback for ever, so these are taken away when the case is over.
    steps: Mutex<Option<CallbackSteps>>,
    /// The calls whose steps have begun. The log counts a call only when they have ended.
    begun: AtomicUsize,
    is_excused: AtomicBool,
    /// Why the first of them stopped that did.
    stop: Mutex<Option<Stop>>,
}

impl Callbacks {
    pub fn install(
        &self,
        connection: &Connection,
        call: &mut Call,
        steps: Option<CallbackSteps>,
    ) -> Option<Arc<Installed>> {
        let (index, object) = call.callback?;
        let Kind::Callback(log) = call.objects.get(object).kind.clone() else { return None };
        let installed = Arc::new(Installed {
            log,
            steps: steps.into(),
            begun: 0.into(),
            is_excused: false.into(),
            stop: None.into(),
        });
        let (hearer, driver, native) = (installed.clone(), connection.driver.clone(), native_layout(call));
        let hear = Box::new(move |arguments: &[_]| hearer.hear(&*driver, arguments, &native));
        call.arguments[index] = connection.driver.callback(&installed.log.kind, hear).into();
        lock(&self.0).push(installed.clone());
        Some(installed)
    }

    /// Fails if one has been given other user data than its own.
    pub fn inspect(&self) -> Result<()> {
        lock(&self.0).iter().try_for_each(|installed| installed.log.inspect())
    }

    /// How the steps inside have gone so far.
    pub fn verdict(&self) -> Result<()> {
        lock(&self.0).iter().find_map(|installed| lock(&installed.stop).clone()).map_or(Ok(()), Err)
    }

    /// After the last step: waits for those with steps, none of which may go without having run.
    pub fn await_steps(&self, frame: &Frame, connection: &Connection) -> Result<()> {
        let with_steps: Vec<_> = lock(&self.0).iter().filter(|it| lock(&it.steps).is_some()).cloned().collect();
        let (case, begun) = (frame.case(), |it: &Installed| it.begun.load(Ordering::SeqCst));
        // A spec that looks at the log says for itself how many calls are right.
        let is_due = |it: &Installed| {
            it.log.kind != Callback::ContextError
                && !it.is_excused.load(Ordering::SeqCst)
                && !outline::mentions_outside_callbacks(case, &it.log.name.name)
        };
        let missing = || with_steps.iter().find(|it| begun(it) == 0 && is_due(it));
        let is_running = || with_steps.iter().any(|it| begun(it) as u64 > it.log.heard().count);
        let is_settled =
            !with_steps.is_empty() && !case.leave_running && teardown::settle(&frame.run().target, case.span);
        let deadline = connection.elapsed() + LATENESS;
        connection.waiting(|| {
            while self.verdict().is_ok() && (is_running() || missing().is_some() && connection.elapsed() < deadline) {
                std::thread::sleep(PAUSE);
            }
        });
        self.verdict()?;
        let Some(CallbackLog { name, kind, .. }) = missing().map(|it| &*it.log) else { return Ok(()) };
        let silent = Diagnostic::error(
            name.span,
            format!("the callback `{}` was not called, so its steps never ran", name.name),
        );
        Err(match kind {
            Callback::Event if is_settled => failure(silent),
            _ => silent.help(format!("add the steps that make it due, then `wait: {}.count > 0`", name.name)).into(),
        })
    }

    pub fn close(&self) {
        lock(&self.0).iter().for_each(|installed| drop(lock(&installed.steps).take()));
    }
}

impl Installed {
    /// The call that passed it was refused, so it need never be called.
    pub fn excuse(&self) {
        self.is_excused.store(true, Ordering::SeqCst);
    }

    fn hear(&self, driver: &dyn Driver, arguments: &[Word], native: &NativeLayout) {
        let steps = lock(&self.steps).clone();
        if let Some(CallbackSteps { frame, walk }) = steps {
            let number = self.begun.fetch_add(1, Ordering::SeqCst);
            // Inside, its name tells of this call alone.
            let own = Arc::new(CallbackLog::new(self.log.name.clone(), self.log.kind.clone(), None));
            own.hear(driver, arguments, native);
            let log = Value::Object(frame.objects().add(Resource::new(Kind::Callback(own), 0)));
            frame.bind(&self.log.name, log, Origin::ANSWER);
            if let Err(stop) = walk(&frame, number) {
                lock(&self.stop).get_or_insert(unjudged(stop));
                // The other steps may be waiting for what these were to do.
                teardown::fail_user_events(&frame.run().target, self.log.name.span);
            }
        }
        self.log.hear(driver, arguments, native);
    }
}

fn native_layout(call: &Call) -> NativeLayout {
    let element = |view: Option<View>| view.and_then(|view| view.shape.element).unwrap_or(Type::Scalar(Scalar::UChar));
    let block = call.part(Part::NativeArguments).cloned().unwrap_or(Arg::NULL);
    let block_element = match block.content() {
        Some(Content::Bytes(Some(element))) => element.clone(),
        _ => element(call.view_of(&block)),
    };
    let buffer = |(place, memory): (&Arg, &Arg)| {
        let size = call.view_of(memory).and_then(|view| view.size()).unwrap_or(0);
        (place.word.saturating_sub(block.word) as usize, (element(call.view_of(memory)), size))
    };
    let buffers = call.entries(Part::NativeBufferPlaces).iter().zip(call.entries(Part::NativeBuffers));
    let size = call.function.part(Part::NativeArguments).and_then(|block| call.function.covered_bytes(block, call));
    NativeLayout { block: (block_element, size.unwrap_or(0)), buffers: buffers.map(buffer).collect() }
}
