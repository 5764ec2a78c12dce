//! A driver in memory. It has fine-grained SVM, and kernels that are Rust.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use clt_api::{Api, Callback, Effect, Function, Role};
use clt_driver::{
    Arg, Device, Driver, Facts, FunctionAddress, Receiver, Region, Unobserved, Word, lock, text_of, word_of,
};
use clt_interp::{Session, Settings};
use clt_outcome::Outcome;
use clt_spec::{Spec, SpecText};
use clt_syntax::Span;

#[derive(Default)]
pub struct InMemory {
    /// The function that answers CL_OUT_OF_RESOURCES.
    pub refuses: &'static str,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    calls: Vec<String>,
    allocations: Vec<Region>,
    kernel: String,
    argument: Word,
    callbacks: Vec<Arc<Receiver>>,
}

impl InMemory {
    pub fn refusing(function: &'static str) -> Self {
        Self { refuses: function, ..Self::default() }
    }

    /// The outcome of a spec's one case, and the names of the calls without their `cl`.
    pub fn run(self, spec: &str) -> (Outcome, String) {
        let answer = |query: &str| match query {
            "CL_DEVICE_VERSION" => b"OpenCL 2.0".into(),
            "CL_DEVICE_SVM_CAPABILITIES" => vec![0xF],
            "CL_DEVICE_GLOBAL_MEM_SIZE" => 4096u64.to_le_bytes().into(),
            _ => Vec::new(),
        };
        let (device, driver) =
            (Device { platform: 1, id: 2, facts: Facts::gather(&Api::core(), answer).unwrap() }, Arc::new(self));
        let case = Spec::load(&SpecText::new("a.yaml", spec)).0.case(0).unwrap();
        let mut session = Session::on((device.into(), driver.clone()), Settings::default());
        let outcome = session.run(&case, Duration::from_secs(5), Arc::new(Unobserved));
        (outcome, lock(&driver.state).calls.join(" "))
    }

    /// `half` leaves the second half of its bytes alone.
    fn launch(&self, kernel: &str, address: Word) {
        let memory = self.region(address, 0);
        let sums: Vec<u8> = memory.bytes().iter().map(|byte| if kernel == "half" { 1 } else { byte + 1 }).collect();
        memory.write(&sums[..if kernel == "half" { sums.len() / 2 } else { sums.len() }]);
    }
}

impl Driver for InMemory {
    fn find(&self, _: &Device, _: &Function, _: Span) -> clt_eval::Result<FunctionAddress> {
        Ok(FunctionAddress::at(1).unwrap())
    }

    fn call(&self, _: FunctionAddress, function: &Function, arguments: &[Arg]) -> Word {
        let mut state = lock(&self.state);
        state.calls.push(function.name[2..].to_owned());
        let (handle, status) =
            (100 + state.calls.len() as Word, if *function.name == *self.refuses { -5i32 } else { 0 });
        for (parameter, argument) in function.parameters.iter().zip(arguments).filter(|(_, it)| it.is_output()) {
            argument.store(&if parameter.role == Role::ErrorCode { status as Word } else { handle }.to_le_bytes());
        }
        match &*function.name {
            "clCreateKernel" => state.kernel = text_of(&arguments[1].contents()),
            "clSetKernelArgSVMPointer" => state.argument = arguments[2].word,
            "clSVMAlloc" => {
                state.allocations.push(Region::poisoned(arguments[2].word as usize));
                return state.allocations.last().unwrap().address();
            }
            "clSetEventCallback" => {
                let receiver = state.callbacks[arguments[2].word as usize - 1].clone();
                drop(state);
                (0..2).for_each(|_| receiver(&[arguments[0].word, 0, arguments[3].word]));
            }
            _ if function.effect == Effect::Launches && status == 0 => {
                let (kernel, argument) = (state.kernel.clone(), state.argument);
                drop(state);
                self.launch(&kernel, argument);
            }
            _ => {}
        }
        if function.returns.handle().is_some() { handle } else { word_of(&status.to_le_bytes()) }
    }

    fn callback(&self, _: &Callback, receiver: Receiver) -> Word {
        let callbacks = &mut lock(&self.state).callbacks;
        callbacks.push(Arc::new(receiver));
        callbacks.len() as Word
    }

    fn region(&self, address: Word, _: usize) -> Region {
        lock(&self.state).allocations.iter().find(|it| it.address() == address).unwrap().clone()
    }

    fn text(&self, _: Word) -> Region {
        unreachable!("no function here gives a text")
    }
}
