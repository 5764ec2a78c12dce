//! The table itself.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use clt_syntax::Diagnostic;
use clt_value::{Scalar, StructType};

use crate::constants::{Constants, STATUS};
use crate::limits::MAX_PARAMETERS;
use crate::mistake::{Mistake, Result};
use crate::queries::Queries;
use crate::types::Types;
use crate::{
    Additions, CType, Effect, Function, Given, Parameter, Query, Role, Version, conventions, data, grammar, stated,
};

/// The core API, with a suite's additions.
#[derive(Clone, Debug)]
pub struct Api {
    pub(crate) constants: Constants,
    pub(crate) types: Types,
    pub(crate) queries: Queries,
    functions: Vec<Function>,
    function_indices: HashMap<Arc<str>, usize>,
    /// For each handle type, the name of the function that releases it.
    pub(crate) releases: HashMap<Arc<str>, Arc<str>>,
}

impl Api {
    pub fn core() -> Arc<Api> {
        static CORE: LazyLock<Arc<Api>> = LazyLock::new(|| Arc::new(data::core()));
        CORE.clone()
    }

    /// The core API with a suite's `[api]`, or all the mistakes in that.
    pub fn extended(additions: &Additions) -> std::result::Result<Arc<Api>, Vec<Diagnostic>> {
        additions.apply(Api::clone(&Self::core())).map(Arc::new)
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.function_indices.get(name).map(|&index| &self.functions[index])
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter()
    }

    pub fn constant(&self, name: &str) -> Option<i128> {
        self.constants.get(name).map(|constant| constant.value)
    }

    pub fn constant_names(&self) -> impl Iterator<Item = &str> {
        self.constants.names()
    }

    /// The C type that the constant is a value of: `cl_int` for a status, and `execution_status` for `CL_COMPLETE`
    /// and its like, which C leaves as `cl_int` too.
    pub fn constant_type(&self, name: &str) -> Option<&str> {
        self.constants.get(name)?.ty.as_deref()
    }

    pub fn status_name(&self, status: i32) -> Option<&str> {
        self.constants.name_of(STATUS, status.into())
    }

    /// The value as constants of that type, joined by `|` if they are flags.
    pub fn spell(&self, type_name: &str, value: i128) -> Option<String> {
        let ty = self.types.ancestry(type_name).find(|ty| self.constants.of_type(ty).next().is_some())?;
        match self.constants.name_of(ty, value) {
            // A type that is merely defined as `cl_int` does not hold statuses.
            _ if ty == STATUS && type_name != STATUS => None,
            Some(name) => Some(name.to_owned()),
            None if self.types.ancestry(ty).any(|ty| ty == "cl_bitfield") => self.constants.spell_flags(ty, value),
            None => None,
        }
    }

    pub fn query(&self, function: &str, value: u32) -> Option<&Query> {
        self.queries.by_value(function, value)
    }

    /// The query behind `object.name`, where `object` is a handle type.
    pub fn member(&self, object: &str, name: &str) -> Option<&Query> {
        self.queries.member(object, name).filter(|query| self.function(&query.function).is_some())
    }

    /// Every query that [`Self::member`] gives for that handle type.
    pub fn members(&self, object: &str) -> impl Iterator<Item = &Query> {
        self.queries().filter(move |query| &*query.object == object && self.is_member(query))
    }

    /// The query for the devices of a context or a program.
    pub fn devices_query(&self, object: &str) -> Option<&Query> {
        self.member(object, "devices")
    }

    pub(crate) fn is_member(&self, query: &Query) -> bool {
        self.member(&query.object, &query.member).is_some_and(|found| std::ptr::eq(found, query))
    }

    /// Those whose getter is in the table.
    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.queries.list.iter().filter(|query| self.function(&query.function).is_some())
    }

    pub fn c_struct(&self, name: &str) -> Option<&Arc<StructType>> {
        match self.types.get(name)? {
            CType::Struct(layout) => Some(layout),
            _ => None,
        }
    }

    pub fn struct_names(&self) -> impl Iterator<Item = &str> {
        self.types.iter().filter(|(_, ty)| matches!(ty, CType::Struct(_))).map(|(name, _)| name)
    }

    /// The scalar behind a name such as `cl_uint` or `cl_mem_flags`.
    pub fn number_type(&self, name: &str) -> Option<Scalar> {
        match self.types.get(name)? {
            CType::Number(scalar, _) => Some(*scalar),
            _ => None,
        }
    }

    pub fn release(&self, handle_type: &str) -> Option<&Function> {
        self.function(self.releases.get(handle_type)?)
    }

    /// The function of a context and a pointer that frees what `allocator` returns: the same vendor's, and the
    /// blocking one if there is a choice.
    pub fn deallocator(&self, allocator: &Function) -> Option<&Function> {
        let fits = |free: &&Function| {
            free.effect == Effect::FreesSvm
                && vendor(&free.name) == vendor(&allocator.name)
                && matches!(&free.parameters[..], [context, _] if context.role == Role::Given(Given::Context))
        };
        self.functions().filter(fits).max_by_key(|free| free.name.contains("Blocking"))
    }

    /// The names of the error codes that the specification lists for a core function.
    pub fn errors(&self, function: &str) -> &[&'static str] {
        data::errors(function)
    }

    pub(crate) fn empty() -> Self {
        Self {
            constants: Constants::default(),
            types: Types::new(),
            queries: Queries::default(),
            functions: Vec::new(),
            function_indices: HashMap::new(),
            releases: HashMap::new(),
        }
    }

    /// `core` is a core function's version and slot.
    pub(crate) fn add_function<'a>(&mut self, text: &'a str, core: Option<(Version, usize)>) -> Result<'a, ()> {
        let grammar::Prototype { head, parameters } = grammar::prototype(text)?;
        let unnamed =
            || Mistake::new(head.text, "a result type or a name is missing", "write both: `cl_int clName(...)`");
        let name = head.name.ok_or_else(unnamed)?;
        if self.function(name).is_some() {
            return Err(Mistake::new(name, format!("`{name}` is already declared"), "remove this prototype"));
        }
        if let Some(extra) = parameters.get(MAX_PARAMETERS) {
            let title = format!("more than {MAX_PARAMETERS} parameters");
            return Err(Mistake::new(extra.text, title, "clt cannot call this function: remove it"));
        }
        let mut function = Function {
            name: name.into(),
            returns: self.types.passed(&head)?,
            parameters: Vec::with_capacity(parameters.len()),
            since: core.map(|(since, _)| since),
            slot: core.map(|(_, slot)| slot),
            effect: Effect::None,
        };
        for parameter in &parameters {
            let refuse = |title, help| Err(Mistake::new(parameter.text, title, help));
            match (self.types.passed(parameter)?, parameter.name) {
                (CType::Void, _) => return refuse("a parameter cannot be `void`", "write `void *`"),
                (_, None) => return refuse("the parameter has no name", "name it: its default follows from its name"),
                (_, Some(name)) if function.position(name).is_some() => {
                    return refuse("two parameters have the same name", "rename one");
                }
                (ty, Some(name)) => function.parameters.push(Parameter {
                    name: name.into(),
                    ty: stated::parameter_type(&function.name, name).unwrap_or(ty),
                    role: Role::Required,
                    part: None,
                    counted_by: None,
                }),
            }
        }
        conventions::describe_parameters(&mut function);
        function.effect = if core.is_some() { stated::effect(name) } else { conventions::effect(&function) };
        if let (Effect::Releases, [Parameter { ty: CType::Handle(handle), .. }]) =
            (function.effect, &function.parameters[..])
        {
            self.releases.entry(handle.clone()).or_insert_with(|| function.name.clone());
        }
        self.function_indices.insert(function.name.clone(), self.functions.len());
        self.functions.push(function);
        Ok(())
    }

    /// Makes `release` the function that releases `handle`, whatever its name.
    pub(crate) fn set_release<'a>(&mut self, handle: &str, release: &'a str) -> Result<'a, ()> {
        let Some(&index) = self.function_indices.get(release) else {
            return Err(self.unknown_function(release));
        };
        let function = &mut self.functions[index];
        let takes_it = matches!(&function.parameters[..], [only] if only.ty.handle() == Some(handle));
        if !takes_it || (function.since.is_some() && function.effect != Effect::Releases) {
            let help = "name a function whose only parameter is the handle, or \"\" if nothing releases it";
            return Err(Mistake::new(release, format!("`{release}` cannot release a `{handle}`"), help));
        }
        function.effect = Effect::Releases;
        self.releases.insert(handle.into(), function.name.clone());
        Ok(())
    }

    pub(crate) fn unknown_function<'a>(&self, name: &'a str) -> Mistake<'a> {
        let known = self.functions().map(|function| &*function.name);
        Mistake::unknown("function", name, known, "add its prototype to `functions`")
    }
}

/// The capitals that end an extension function's name.
fn vendor(name: &str) -> &str {
    &name[name.trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len()..]
}

/// Whether a getter needs nothing but its object, and perhaps a device.
pub fn needs_only_object(getter: &Function) -> bool {
    let asked = getter.parameters.iter().skip(1).filter(|parameter| parameter.role != Role::Given(Given::Device));
    // What is left is the query's name, the room, the answer and its size.
    asked.count() == 4 && getter.parameters[0].ty.handle().is_some()
}
