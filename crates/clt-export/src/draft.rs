//! The C so far, and what is known about it.

use std::collections::HashSet;

use clt_api::{Function, Version};
use clt_driver::{Arg, Word};
use clt_eval::Object;

use crate::c::text::string;
use crate::c::{Body, Headers, types};
use crate::places::Places;
use crate::symbol::{Form, Symbol};

#[derive(Default)]
pub struct Draft {
    pub body: Body,
    pub places: Places,
    pub headers: Headers,
    /// The conditions that are surely checked by now.
    established: HashSet<String>,
    /// While a refusal of clt's own calls is the case's verdict: the statements that judge it.
    pub final_judgement: Option<String>,
    pub captures_output: bool,
    /// Poison that a condition reads fails the program.
    pub refuses_poison: bool,
    pub has_launched: bool,
    /// The real device would not answer, so a failure says nothing about other devices.
    pub was_unanswered: bool,
    /// The starts of the host arrays that others than the spec may write.
    pub shared_arrays: HashSet<Word>,
    pub leftovers: Leftovers,
    /// Memory whose data was read, once for each reading and in their order.
    pub data_read: Vec<Object>,
}

/// What teardown must know.
#[derive(Default)]
pub struct Leftovers {
    pub is_tearing_down: bool,
    /// The rounds that blocks have left something for.
    pub rounds: HashSet<&'static str>,
    /// Teardown leaves these alone, since only the run can tell whether they are still held.
    pub unsure: HashSet<Word>,
    pub unsure_types: HashSet<String>,
}

impl Draft {
    /// Checks a condition on the device with this macro, unless that is done already.
    pub fn establish(&mut self, check: &str, condition: &str) {
        if !self.established.contains(condition) {
            self.body.line(format!("{check}({condition});"));
            if self.body.is_certain() {
                self.established.insert(condition.to_owned());
            }
        }
    }

    /// Notes the host arrays that a call lets the driver see.
    pub fn share(&mut self, arguments: &[Arg]) {
        for argument in arguments {
            self.shared_arrays.extend(self.places.find(argument.word).map(|(_, offset)| argument.word - offset));
            self.share(argument.entries().unwrap_or_default());
        }
    }

    pub fn stand_in(&mut self, symbol: Symbol) -> Word {
        self.places.stand_in(symbol, self.body.block_id())
    }

    pub fn is_out_of_reach(&self, word: Word) -> bool {
        self.places.find(word).is_some_and(|(place, _)| {
            let is_unsure =
                matches!(&place.symbol.form, Form::Handle(kind) if self.leftovers.unsure_types.contains(&**kind));
            is_unsure || self.leftovers.unsure.contains(&word) || !self.body.is_open(place.block)
        })
    }

    pub fn require_images(&mut self) {
        self.establish("REQUIRE", "INFO(cl_bool, clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT)");
    }

    pub fn require_version(&mut self, since: Version) {
        if since > Version(1, 2) {
            self.establish("REQUIRE", &format!("opencl_version() >= {since}"));
        }
    }

    /// The function as an expression. An extension's is looked up here.
    pub fn callee(&mut self, function: &Function) -> String {
        if let Some(since) = function.since {
            self.require_version(since);
            return function.name.to_string();
        }
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| types::spelled(&parameter.ty)).collect();
        let name = self.body.name(&snake_case(function.name.trim_start_matches("cl")));
        let pointer = types::declaration(&types::spelled(&function.returns), &format!("(*{name})"));
        self.body.line(format!(
            "{pointer}({}) = extension_function({});",
            parameters.join(", "),
            string(&*function.name)
        ));
        name
    }
}

fn snake_case(name: &str) -> String {
    let starts_word =
        |at: usize| name[at..].starts_with(char::is_uppercase) && name[..at].ends_with(char::is_lowercase);
    name.char_indices().flat_map(|(at, letter)| starts_word(at).then_some('_').into_iter().chain([letter])).collect()
}
