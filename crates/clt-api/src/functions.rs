//! The functions, by name, and which of them release and free.

use std::collections::HashMap;
use std::sync::Arc;

use crate::data::{Origin, extension_functions};
use crate::limits::MAX_PARAMETERS;
use crate::mistake::{Mistake, Result};
use crate::types::Types;
use crate::{CType, Effect, Function, Given, Parameter, Role, conventions, grammar, stated};

/// Holds the core's and a suite's. Those of extensions stand behind them, so that a suite's name hides theirs.
#[derive(Clone, Debug, Default)]
pub struct Functions {
    list: Vec<Function>,
    by_name: HashMap<Arc<str>, usize>,
    /// For a handle type, the name of the function that releases it, or `None` if a suite says that nothing does.
    releases: HashMap<Arc<str>, Option<Arc<str>>>,
}

impl Functions {
    pub fn get(&self, name: &str) -> Option<&Function> {
        let own = self.by_name.get(name).map(|&index| &self.list[index]);
        own.or_else(|| extension_functions().iter().find(|function| &*function.name == name))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Function> {
        // A search that ends earlier does not read the extensions.
        let extensions = std::iter::once(()).flat_map(|()| extension_functions());
        self.list.iter().chain(extensions.filter(|function| !self.by_name.contains_key(&function.name)))
    }

    pub fn release(&self, handle: &str) -> Option<&Function> {
        match self.releases.get(handle) {
            Some(name) => self.get(name.as_ref()?),
            None => self.iter().find(|function| released_by(function).is_some_and(|released| &**released == handle)),
        }
    }

    /// For a suite's allocator: the same vendor's function of a context and a pointer, and the blocking one if there
    /// is a choice.
    pub fn deallocator(&self, allocator: &Function) -> Option<&Function> {
        if allocator.since.is_some() || allocator.extension.is_some() {
            return self.get(stated::deallocator(&allocator.name)?).filter(|free| free.effect == Effect::FreesSvm);
        }
        let fits = |free: &&Function| {
            free.effect == Effect::FreesSvm
                && vendor(&free.name) == vendor(&allocator.name)
                && matches!(&free.parameters[..], [context, _] if context.role == Role::Given(Given::Context))
        };
        self.list.iter().filter(fits).max_by_key(|free| free.name.contains("Blocking"))
    }

    pub fn add<'a>(&mut self, text: &'a str, types: &Types, origin: Origin) -> Result<'a, ()> {
        let function = read(text, types, origin)?;
        if self.by_name.contains_key(&function.name) {
            let name = grammar::prototype(text)?.head.name.unwrap_or(text);
            return Err(Mistake::new(name, format!("`{name}` is already declared"), "remove this prototype"));
        }
        if let Some(handle) = released_by(&function) {
            self.releases.entry(handle.clone()).or_insert_with(|| Some(function.name.clone()));
        }
        self.by_name.insert(function.name.clone(), self.list.len());
        self.list.push(function);
        Ok(())
    }

    /// Makes `release` the function that releases `handle`, whatever its name.
    pub fn set_release<'a>(&mut self, handle: &str, release: &'a str) -> Result<'a, ()> {
        let function = self.get(release).ok_or_else(|| self.unknown(release))?;
        let takes_it = matches!(&function.parameters[..], [only] if only.ty.handle() == Some(handle));
        let is_built_in = function.since.is_some() || function.extension.is_some();
        if !takes_it || (is_built_in && function.effect != Effect::Releases) {
            let help = "name a function whose only parameter is the handle, or \"\" if nothing releases it";
            return Err(Mistake::new(release, format!("`{release}` cannot release a `{handle}`"), help));
        }
        if let Some(&index) = self.by_name.get(release) {
            self.list[index].effect = Effect::Releases;
        }
        self.releases.insert(handle.into(), Some(release.into()));
        Ok(())
    }

    /// Keeps an extension's function from being taken for the release of `handle`.
    pub fn forgo_built_in_release(&mut self, handle: &str) {
        self.releases.entry(handle.into()).or_insert(None);
    }

    pub fn unknown<'a>(&self, name: &'a str) -> Mistake<'a> {
        let known = self.iter().map(|function| &*function.name);
        Mistake::unknown("function", name, known, "add its prototype to `functions`")
    }
}

/// A prototype, with what it means.
pub fn read<'a>(text: &'a str, types: &Types, origin: Origin) -> Result<'a, Function> {
    let grammar::Prototype { head, parameters } = grammar::prototype(text)?;
    let unnamed = || Mistake::new(head.text, "a result type or a name is missing", "write both: `cl_int clName(...)`");
    let name = head.name.ok_or_else(unnamed)?;
    if let Some(extra) = parameters.get(MAX_PARAMETERS) {
        let title = format!("more than {MAX_PARAMETERS} parameters");
        return Err(Mistake::new(extra.text, title, "clt cannot call this function: remove it"));
    }
    let (core, extension) = match origin {
        Origin::Core(core) => (core, None),
        Origin::Extension(extension) => (None, extension),
        Origin::Suite => (None, None),
    };
    let mut function = Function {
        name: name.into(),
        returns: types.passed(&head)?,
        parameters: Vec::with_capacity(parameters.len()),
        since: core.map(|(since, _)| since),
        extension: extension.map(Arc::from),
        slot: core.map(|(_, slot)| slot),
        effect: Effect::None,
    };
    for parameter in &parameters {
        let refuse = |title, help| Err(Mistake::new(parameter.text, title, help));
        match (types.passed(parameter)?, parameter.name) {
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
    function.effect =
        if matches!(origin, Origin::Suite) { conventions::effect(&function) } else { stated::effect(name) };
    Ok(function)
}

/// The handle type that it releases.
fn released_by(function: &Function) -> Option<&Arc<str>> {
    match (function.effect, &function.parameters[..]) {
        (Effect::Releases, [Parameter { ty: CType::Handle(handle), .. }]) => Some(handle),
        _ => None,
    }
}

/// The capitals that end an extension function's name.
fn vendor(name: &str) -> &str {
    &name[name.trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len()..]
}
