//! Names for objects. A name is free again after its object's last use, so the turns of a loop read alike.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use clt_api::Api;
use clt_syntax::parse::is_name;

/// Those that the language gives a meaning, besides its keys and built-ins.
const TAKEN: &str = "platform device context queue source program stdout opencl opencl_c process scratch sampler spirv \
    view other_device new_context queue_of program_of i j k lane poison result address has file not in if for with within \
    or ulp abs rel l2 outliers unordered struct packed pointer true false nan inf NULL _ size_t vec sizeof";
/// Those that a recording has its own use for.
const OWN: &str = "zeros turn freeing is_whole_recording";

#[derive(Clone)]
pub struct Name {
    pub text: Rc<str>,
    pool: usize,
    number: usize,
}

#[derive(Default)]
struct Pool {
    names: Vec<Rc<str>>,
    free: BTreeSet<usize>,
    last_suffix: usize,
}

#[derive(Default)]
pub struct Names {
    pools: Vec<Pool>,
    by_stem: HashMap<String, usize>,
    given: BTreeSet<Rc<str>>,
}

impl Names {
    /// The stem, or the stem with a number: one that is not in use.
    pub fn take(&mut self, stem: &str) -> Name {
        let place = self.by_stem.get(stem).copied().unwrap_or_else(|| {
            self.by_stem.insert(stem.to_owned(), self.pools.len());
            self.pools.push(Pool::default());
            self.pools.len() - 1
        });
        let pool = &mut self.pools[place];
        let number = pool.free.pop_first().unwrap_or(pool.names.len());
        let stem = if is_name(stem) { stem } else { "object" };
        while number == pool.names.len() {
            pool.last_suffix += 1;
            let name: Rc<str> =
                if pool.last_suffix == 1 { stem.into() } else { format!("{stem}_{}", pool.last_suffix).into() };
            if !is_reserved(&name) && self.given.insert(name.clone()) {
                pool.names.push(name);
            }
        }
        Name { text: pool.names[number].clone(), pool: place, number }
    }

    pub fn give_back(&mut self, name: &Name) {
        self.pools[name.pool].free.insert(name.number);
    }
}

fn is_reserved(name: &str) -> bool {
    let api = Api::core();
    clt_spec::is_spec_key(name)
        || clt_eval::is_builtin(name)
        || [TAKEN, OWN].iter().flat_map(|words| words.split(' ')).any(|word| word == name)
        || api.constant(name).is_some()
        || api.number_type(name).is_some()
        || api.c_struct(name).is_some()
}
