//! The kernels that sequences launch. Each moves bytes and adds a known amount, so that its result is a formula too.
//!
//! They come from a small set, since it is the calls around them that are under test.

use crate::action::Knob;
use crate::image::{FORMATS, Format, SHAPES, Shape};

/// The types of [`Job::Shift`]'s last argument, with their lanes and the bytes of each.
pub const AMOUNTS: [(&str, u64, u64); 6] =
    [("uint", 1, 4), ("uchar", 1, 1), ("ushort", 1, 2), ("uchar8", 8, 1), ("uint16", 16, 4), ("ulong16", 16, 8)];
/// How far [`Job::Sample`] starts outside the image.
pub const MARGIN: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// From memory to memory, adding the bytes of an argument.
    Shift,
    /// The same, adding the size of the group and what it finds in two local arguments.
    Stage,
    /// From an image to memory.
    Fetch,
    /// The same, through a sampler.
    Sample,
    /// From memory to an image.
    Paint,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub job: Job,
    pub is_present: bool,
    /// Positions in [`AMOUNTS`], [`SHAPES`] and [`FORMATS`].
    pub amount: u64,
    pub shape: u64,
    pub format: u64,
    pub reads_constant: bool,
}

impl Body {
    pub fn new(job: Job) -> Self {
        Self { job, is_present: true, amount: 0, shape: 0, format: 0, reads_constant: false }
    }

    pub fn knobs(&mut self) -> [Knob<'_>; 3] {
        [Knob::Flag(&mut self.is_present), Knob::Number(&mut self.amount), Knob::Flag(&mut self.reads_constant)]
    }

    pub fn name(&self) -> &'static str {
        match self.job {
            Job::Shift => "shift",
            Job::Stage => "stage",
            Job::Fetch => "fetch",
            Job::Sample => "sample",
            Job::Paint => "paint",
        }
    }

    pub fn parameters(&self) -> Vec<String> {
        let image = self.shape().type_name;
        let from = match self.job {
            Job::Fetch | Job::Sample => format!("read_only {image} from"),
            _ if self.reads_constant => "constant uchar *from".into(),
            _ => "global const uchar *from".into(),
        };
        let to = if self.job == Job::Paint { format!("write_only {image} to") } else { "global uchar *to".into() };
        let more = match self.job {
            Job::Shift => vec![format!("{} amount", AMOUNTS[self.amount as usize].0)],
            Job::Stage => vec!["local uchar *first".into(), "local uchar *second".into(), "uint room".into()],
            Job::Sample => vec!["sampler_t how".into(), "float2 scale".into()],
            Job::Fetch | Job::Paint => Vec::new(),
        };
        // `layout` holds where `from` and `to` start, and the steps between rows and between slices.
        [from, to, "uint4 layout".into()].into_iter().chain(more).collect()
    }

    /// It needs the macro `BIAS`.
    pub fn source(&self) -> String {
        let place = "size_t at = get_global_id(0) + layout.z * get_global_id(1) + layout.w * get_global_id(2);";
        let lines: String = [place.to_owned()].into_iter().chain(self.lines()).map(|it| format!("  {it}\n")).collect();
        format!("kernel void {}({}) {{\n{lines}}}\n", self.name(), self.parameters().join(", "))
    }

    fn shape(&self) -> &'static Shape {
        &SHAPES[self.shape as usize]
    }

    fn format(&self) -> &'static Format {
        &FORMATS[self.format as usize]
    }

    fn lines(&self) -> Vec<String> {
        const MOVE: &str = "to[layout.y + at] = from[layout.x + at] + sum;";
        let owned = |lines: &[&str]| Vec::from_iter(lines.iter().map(|&line| line.to_owned()));
        let pixel = match self.shape().dimensions() {
            1 => "(int)get_global_id(0)",
            2 => "(int2)(get_global_id(0), get_global_id(1))",
            _ => "(int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0)",
        };
        let order = if self.format().is_reversed() { ".zyxw" } else { "" };
        let store = |arguments: &str| {
            let value = match self.format().is_normalised() {
                true => format!("convert_uchar4_sat_rte(255 * read_imagef(from, {arguments}))"),
                false => format!("convert_uchar4(read_imageui(from, {arguments}))"),
            };
            format!("vstore4({value}{order} + (uchar)BIAS, at, to + layout.y);")
        };
        match self.job {
            Job::Shift => owned(&[
                "uchar sum = BIAS;",
                "for (int n = 0; n < sizeof amount; n++) sum += ((uchar *)&amount)[n];",
                MOVE,
            ]),
            Job::Stage => owned(&[
                "uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);",
                "uint own = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));",
                "for (uint n = own; n < room; n += size) first[n] = n;",
                "barrier(CLK_LOCAL_MEM_FENCE);",
                "for (uint n = own; n < room; n += size) second[n] = 3;",
                "barrier(CLK_LOCAL_MEM_FENCE);",
                "uchar sum = BIAS + size + first[room - 1] + second[0];",
                MOVE,
            ]),
            Job::Fetch => vec![store(pixel)],
            Job::Sample => vec![
                format!("float2 place = (convert_float2({pixel} - {MARGIN}) + 0.5f) / scale;"),
                store("how, place"),
            ],
            Job::Paint => vec![
                "uchar4 bytes = vload4(at, from + layout.x) + (uchar)BIAS;".into(),
                match self.format().is_normalised() {
                    true => format!("write_imagef(to, {pixel}, convert_float4(bytes{order}) / 255);"),
                    false => format!("write_imageui(to, {pixel}, convert_uint4(bytes));"),
                },
            ],
        }
    }
}
