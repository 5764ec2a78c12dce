//! The table itself.

use std::sync::{Arc, LazyLock};

use clt_syntax::Diagnostic;
use clt_value::{Scalar, StructType};

use crate::constants::{Constants, STATUS};
use crate::functions::Functions;
use crate::queries::Queries;
use crate::types::Types;
use crate::{Additions, CType, Function, Query, data};

/// The core API and the `khr` and `ext` extensions, with a suite's additions.
#[derive(Clone, Debug)]
pub struct Api {
    pub(crate) constants: Constants,
    pub(crate) types: Types,
    pub(crate) queries: Queries,
    pub(crate) functions: Functions,
}

impl Api {
    /// All that is built in.
    pub fn core() -> Arc<Api> {
        static CORE: LazyLock<Arc<Api>> = LazyLock::new(|| Arc::new(data::built_in()));
        CORE.clone()
    }

    /// That, with a suite's `[api]`, or all the mistakes in that.
    pub fn extended(additions: &Additions) -> std::result::Result<Arc<Api>, Vec<Diagnostic>> {
        additions.apply(Api::clone(&Self::core())).map(Arc::new)
    }

    /// An extension's function comes in its newest signature. To call one, use [`Self::function_on`].
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.get(name)
    }

    /// The core's, then the suite's, then those of extensions.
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
        self.queries
            .member(object, name)
            .filter(|query| self.function(&query.function).is_some_and(Function::needs_only_object))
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

    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.queries.list.iter()
    }

    pub fn c_struct(&self, name: &str) -> Option<&Arc<StructType>> {
        self.types.c_struct(name)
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

    /// The function that takes just a handle of that type, and releases it.
    pub fn release(&self, handle_type: &str) -> Option<&Function> {
        self.functions.release(handle_type)
    }

    /// The function that frees what `allocator` returns, when it is given [`Function::freeing_arguments`].
    pub fn deallocator(&self, allocator: &Function) -> Option<&Function> {
        self.functions.deallocator(allocator)
    }

    /// The names of the error codes that the specification lists for a core function.
    pub fn errors(&self, function: &str) -> &[&'static str] {
        data::errors(function)
    }
}
