//! Programs that are built, linked, built again or reloaded, and their kernels.

use crate::abilities::{COMPILER, FULL_PROFILE, IMAGES, LINKER};
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::dice::Dice;
use crate::handles::{Class, Fact};
use crate::image::{FORMATS, Image, PLANE, SOLID};
use crate::kernels::{AMOUNTS, Body, Job};
use crate::script::{Call, list};
use crate::world::World;

const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

#[derive(Clone)]
pub struct Program {
    bodies: Vec<Body>,
    /// What its kernels add to each byte. `None` after a build that failed.
    bias: Option<u64>,
    /// The options of its last build, if it has a source.
    options: Option<String>,
    /// It is built from source with [`ARGUMENT_INFO`].
    describes_arguments: bool,
    /// It has been given kernels, so it cannot be built again.
    is_sealed: bool,
}

impl Program {
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::from_iter(self.options.iter().map(|it| Fact::equal("build_options", format!("\"{it}\""))));
        if self.bias.is_some() {
            facts.push(Fact::equal("num_kernels", self.bodies.len()));
            facts.push(Fact::equal("binary_type", "CL_PROGRAM_BINARY_TYPE_EXECUTABLE"));
        }
        facts
    }
}

#[derive(Clone)]
pub struct Kernel {
    pub body: Body,
    pub bias: u64,
    pub describes_arguments: bool,
    /// Each argument that is set, with the object that it names.
    pub arguments: Vec<Option<(String, Option<Id>)>>,
    /// What its local arguments come to.
    pub local_bytes: u64,
}

impl Kernel {
    pub fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::equal("function_name", format!("\"{}\"", self.body.name())),
            Fact::equal("num_args", self.arguments.len()),
            Fact::equal("compile_work_group_size", "[0, 0, 0]"),
            Fact::new("work_group_size", "$.work_group_size >= 1 && $.work_group_size <= device.max_work_group_size"),
            Fact::new("preferred_work_group_size_multiple", "$.preferred_work_group_size_multiple >= 1"),
        ]
    }

    /// It changes with the arguments.
    pub fn local_memory(&self) -> Fact {
        Fact::new("local_mem_size", format!("$.local_mem_size >= {}", self.local_bytes))
    }
}

/// How one of the three functions that make code is called.
#[derive(Clone, Copy)]
struct Making {
    has_callback: bool,
    /// The status of a build that must fail.
    failure: Option<&'static str>,
}

impl Making {
    fn make(self, call: Call, program: &str, world: &mut World) {
        let callback = self.has_callback.then(|| world.script.name("built"));
        let call = call.optional("pfn_notify", callback.as_ref().map(|name| format!("&{name}")));
        world.script.call(call.noting(self.failure.is_some(), "that fails"));
        if let Some(failure) = self.failure {
            // With a callback, the call may return before the build has failed.
            world.script.accept(&[failure, "CL_SUCCESS"][..1 + usize::from(self.has_callback)]);
        }
        if let Some(name) = &callback {
            world.script.wait(format!("{name}.count > 0"));
            world.script.check(format!("{name}.count == 1"));
            world.script.check(format!("{name}.object == {program}"));
        }
        if callback.is_some() || self.failure.is_some() {
            let status = if self.failure.is_some() { "CL_BUILD_ERROR" } else { "CL_BUILD_SUCCESS" };
            world.script.check(format!("{program}.build_status == {status}"));
        }
    }
}

fn options(define: Option<(&str, u64)>, world: &World) -> String {
    let define = define.map(|(name, value)| format!("-D {name}={value}"));
    Vec::from_iter(define.into_iter().chain(world.is_unoptimised.then(|| "-cl-opt-disable".into()))).join(" ")
}

fn from_source(stem: &'static str, texts: &[String], world: &mut World) -> String {
    let name = world.script.name(stem);
    let call = Call::new("clCreateProgramWithSource").giving(&name).named("strings", list(texts));
    world.script.call(call.noting(texts.len() > 1, "of several strings"));
    name
}

/// Builds a program from source. Without a bias its kernels do not compile. Gives the options.
fn build_source(name: &str, program: &Program, has_callback: bool, world: &mut World) -> String {
    let mut options = options(program.bias.map(|bias| ("BIAS", bias)), world);
    if program.describes_arguments {
        world.script.note(ARGUMENT_INFO);
        options = format!("{options} {ARGUMENT_INFO}").trim_start().into();
    }
    let making = Making { has_callback, failure: program.bias.is_none().then_some("CL_BUILD_PROGRAM_FAILURE") };
    making.make(Call::new("clBuildProgram").plain().with(name).named("options", format!("\"{options}\"")), name, world);
    options
}

fn from_binary(original: &str, stem: &'static str, world: &mut World) -> String {
    let (name, statuses) = (world.script.name(stem), world.script.name("statuses"));
    let call = Call::new("clCreateProgramWithBinary").giving(&name).named("binaries", format!("{original}.binaries"));
    world.script.call(call.named("binary_status", format!("&{statuses}")));
    world.script.check(format!("{statuses} == [CL_SUCCESS]"));
    name
}

#[derive(Clone)]
struct Build {
    bodies: Vec<Body>,
    /// Otherwise it has just the plainest.
    has_own_bodies: bool,
    bias: u64,
    has_callback: bool,
    fails: bool,
    describes_arguments: bool,
    /// The bias then comes from a function of another object, which two headers declare.
    is_linked: bool,
    has_library: bool,
    reloads_object: bool,
    releases_parts: bool,
}

pub fn build(dice: &mut Dice, world: &World) -> Proposal {
    let amount = dice.below(AMOUNTS.len());
    let mut bodies = vec![Body { amount, reads_constant: dice.one_in(6), ..Body::new(Job::Shift) }];
    bodies.extend(dice.one_in(3).then(|| Body::new(Job::Stage)));
    for job in [Job::Fetch, Job::Sample, Job::Paint] {
        let is_fit = |image: &Image| match job {
            _ if image.format().pixel_size() != 4 => false,
            Job::Sample => image.shape == PLANE,
            Job::Paint => image.shape != SOLID,
            _ => true,
        };
        let image = dice.pick(world.live_memories().filter_map(|memory| memory.image()).filter(is_fit));
        bodies.extend(image.map(|Image { shape, format, .. }| Body { shape, format, ..Body::new(job) }));
    }
    let is_linked = dice.one_in(3);
    proposal(Build {
        bodies,
        has_own_bodies: true,
        bias: dice.between(1, 2),
        has_callback: dice.one_in(3),
        fails: dice.one_in(if is_linked { 12 } else { 6 }),
        describes_arguments: dice.one_in(3),
        is_linked,
        has_library: dice.one_in(3),
        reloads_object: dice.one_in(3),
        releases_parts: dice.one_in(2),
    })
}

impl Build {
    /// Gives the name of the executable, or of the object that did not compile.
    fn link(&self, kernels: Vec<String>, world: &mut World) -> String {
        world.script.require(LINKER);
        let making = Making { has_callback: self.has_callback, failure: None };
        let compile = |name: &str, options: String| {
            Call::new("clCompileProgram").with(name).named("options", format!("\"{options}\""))
        };
        let includes = world.script.text("includes", "#include \"declare.h\"\n#include \"define.h\"\n");
        let main = from_source("object", &[vec![includes], kernels].concat(), world);
        let call = compile(&main, options(None, world));
        if self.fails {
            Making { failure: Some("CL_COMPILE_PROGRAM_FAILURE"), ..making }.make(call, &main, world);
            return main;
        }
        let headers =
            ["uchar bias(void);\n", "#define BIAS bias()\n"].map(|text| world.script.text("declaration", text));
        let headers = headers.map(|text| from_source("header", &[text], world));
        let call = call.named("input_headers", list(&headers));
        making.make(call.named("header_include_names", "[\"declare.h\", \"define.h\"]"), &main, world);

        let text = world.script.text("helper", "uchar bias(void) { return VALUE; }\n");
        let mut part = from_source("object", &[text], world);
        world.script.call(compile(&part, options(Some(("VALUE", self.bias)), world)));
        if self.has_library {
            let library = world.script.name("library");
            let call = Call::new("clLinkProgram").giving(&library).optional("options", Some("\"-create-library\""));
            world.script.call(call.named("input_programs", list([&part])));
            world.script.check(format!("{library}.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY"));
            part = library;
        }
        if self.reloads_object {
            part = from_binary(&part, "object", world);
        }
        let (name, parts) = (world.script.name("program"), [main, part]);
        making.make(Call::new("clLinkProgram").giving(&name).named("input_programs", list(&parts)), &name, world);
        for part in parts.iter().chain(&headers).filter(|_| self.releases_parts) {
            world.script.call(Call::new("clReleaseProgram").with(part));
        }
        name
    }
}

impl Action for Build {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let bodies = match self.has_own_bodies {
            true => Vec::from_iter(self.bodies.iter().copied().filter(|body| body.is_present)),
            false => vec![Body::new(Job::Shift)],
        };
        only_if(!bodies.is_empty())?;
        world.script.require(COMPILER);
        for body in &bodies {
            let (amount, _, lane_size) = AMOUNTS[body.amount as usize];
            world.script.note_if(body.job != Job::Shift, &format!("the kernel {}", body.name()));
            world.script.note_if(body.amount > 0, &format!("an argument of type {amount}"));
            world.script.note_if(body.reads_constant, "a constant argument");
            if lane_size == 8 || FORMATS[body.format as usize].is_normalised() {
                world.script.require(FULL_PROFILE);
            }
            if ![Job::Shift, Job::Stage].contains(&body.job) {
                world.script.require(IMAGES);
            }
        }
        let texts = Vec::from_iter(bodies.iter().map(|body| world.script.text("code", &body.source())));
        let bias = (!self.fails).then_some(self.bias);
        let describes_arguments = self.describes_arguments && !self.is_linked;
        let mut program = Program { bodies, bias, options: None, describes_arguments, is_sealed: false };
        let name = if self.is_linked {
            self.link(texts, world)
        } else {
            let name = from_source("program", &texts, world);
            program.options = Some(build_source(&name, &program, self.has_callback, world));
            name
        };
        world.handles.add(id, Class::Program, &name, vec![Fact::equal("devices", "[device]")]);
        world.programs.insert(id, program);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self {
            bodies,
            has_own_bodies,
            has_callback,
            fails,
            describes_arguments,
            is_linked,
            has_library,
            reloads_object,
            releases_parts,
            ..
        } = self;
        let flags = [has_own_bodies, is_linked, has_callback, fails, describes_arguments];
        let flags = flags.into_iter().chain([has_library, reloads_object, releases_parts]).map(Knob::Flag);
        flags.chain(bodies.iter_mut().flat_map(Body::knobs)).collect()
    }
}

/// A second use of a program.
#[derive(Clone)]
struct Again {
    program: Id,
    /// Makes a new program from its binary. Otherwise it is built again, with another bias.
    reloads: bool,
    has_callback: bool,
    unloads_compiler: bool,
}

pub fn again(dice: &mut Dice, world: &World) -> Proposal {
    let program = dice.pick(world.handles.of(Class::Program))?;
    let reloads = world.programs[&program].bias.is_some() && !dice.one_in(3);
    proposal(Again { program, reloads, has_callback: dice.one_in(3), unloads_compiler: dice.one_in(8) })
}

impl Action for Again {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let original = world.handles.name(self.program, Class::Program)?;
        let program = world.programs[&self.program].clone();
        only_if(world.programs.len() < 3)?;
        if self.unloads_compiler {
            world.script.call(Call::new("clUnloadPlatformCompiler"));
        }
        if self.reloads {
            program.bias?;
            let name = from_binary(&original, "program", world);
            let making = Making { has_callback: self.has_callback, failure: None };
            making.make(Call::new("clBuildProgram").plain().with(&name), &name, world);
            world.handles.add(id, Class::Program, &name, Vec::new());
            world
                .programs
                .insert(id, Program { options: None, describes_arguments: false, is_sealed: false, ..program });
        } else {
            only_if(program.options.is_some() && !program.is_sealed)?;
            world.script.note("a second build");
            let program = Program { bias: Some(program.bias.map_or(1, |bias| bias % 2 + 1)), ..program };
            let options = Some(build_source(&original, &program, self.has_callback, world));
            world.programs.insert(self.program, Program { options, ..program });
        }
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![
            Knob::Flag(&mut self.has_callback),
            Knob::Flag(&mut self.unloads_compiler),
            Knob::Object(&mut self.program),
        ]
    }
}

#[derive(Clone)]
struct NewKernel {
    program: Id,
    job: Job,
    /// The program's kernels are first made all at once.
    lists_all: bool,
}

pub fn kernel(dice: &mut Dice, world: &World) -> Proposal {
    let program = dice.pick(world.handles.of(Class::Program))?;
    proposal(NewKernel { program, job: dice.pick(&world.programs[&program].bodies)?.job, lists_all: dice.one_in(8) })
}

impl Action for NewKernel {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let owner = world.handles.name(self.program, Class::Program)?;
        let program = world.programs.get_mut(&self.program)?;
        program.is_sealed = true;
        let body = *program.bodies.iter().find(|body| body.job == self.job)?;
        let (arguments, describes_arguments) = (vec![None; body.parameters().len()], program.describes_arguments);
        let kernel = Kernel { body, bias: program.bias?, describes_arguments, arguments, local_bytes: 0 };
        if self.lists_all {
            let all = world.script.name("kernels");
            world.script.call(Call::new("clCreateKernelsInProgram").giving(&all).with(&owner));
            world.script.check(format!("len({all}) == {}", program.bodies.len()));
        }
        let name = world.script.name(body.name());
        world
            .script
            .call(Call::new("clCreateKernel").plain().giving(&name).with(&owner).with(format!("\"{}\"", body.name())));
        world.handles.add(id, Class::Kernel, &name, [kernel.facts(), vec![Fact::equal("program", owner)]].concat());
        world.kernels.insert(id, kernel);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Flag(&mut self.lists_all), Knob::Object(&mut self.program)]
    }
}
