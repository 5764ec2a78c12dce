//! `read_imagef` and its relatives in expectations.

use clt_eval::{Capability, Comparison, Evaluator, Flush, Host, Object, Result, Shape, Target, Value};
use clt_syntax::ast::{Argument, Ident};
use clt_syntax::{Diagnostic, Span, parse};
use clt_value::image::{ImageFormat, Sampler};
use clt_value::{Array, Type};

use crate::support::{World, expr, refusal, text};

/// The name, whether it is normalized, its addressing and its filter.
const SAMPLERS: [(&str, bool, &str, &str); 5] = [
    ("bare", false, "CL_ADDRESS_NONE", "CL_FILTER_NEAREST"),
    ("border", false, "CL_ADDRESS_CLAMP", "CL_FILTER_NEAREST"),
    ("blend", false, "CL_ADDRESS_CLAMP_TO_EDGE", "CL_FILTER_LINEAR"),
    ("tiles", true, "CL_ADDRESS_REPEAT", "CL_FILTER_NEAREST"),
    ("unscaled", false, "CL_ADDRESS_REPEAT", "CL_FILTER_NEAREST"),
];
const FIRST_SAMPLER: usize = 100;

/// A world whose first memory is the image `p`.
struct Gallery {
    world: World,
    format: ImageFormat,
}

impl Gallery {
    fn new(image: &str, order: &str, channel_type: &str) -> Self {
        let mut world = World::with(&[&format!("p: {image}")]);
        for (nth, (name, ..)) in SAMPLERS.iter().enumerate() {
            world.names.insert((*name).into(), Value::Object(Object(FIRST_SAMPLER + nth)));
        }
        Self { world, format: ImageFormat::named("CL_MEM_OBJECT_IMAGE2D", order, channel_type).unwrap() }
    }

    /// Its pixels are (10, 11, 12, 13) and (20, ...) above (30, ...) and (40, ...).
    fn of_integers() -> Self {
        Self::new("uchar4[2][2] = 10 + 20 * i + 10 * j + lane", "CL_RGBA", "CL_UNSIGNED_INT8")
    }

    fn declared(held: &str) -> (Shape, Array) {
        let array = World::with(&[&format!("y: {held}")]).array("y").take().unwrap();
        let dimensions = array.dimensions.iter().copied().map(Some).collect();
        (Shape { element: Some(array.element.clone()), dimensions }, array)
    }

    fn compare(&self, held: &str, expectation: &str) -> Result<Comparison> {
        let (shape, array) = Self::declared(held);
        let target = Target { name: "y", shape: &shape, window: None, key: 0, picture: false };
        let actual = Some(&array).filter(|_| !self.world.sampling);
        let evaluator = Evaluator::new(self).sampling(self.world.sampling);
        evaluator.compare(&parse::expected(&text(expectation))?, &target, actual, Flush::default())
    }

    /// Judges arrays of one element.
    #[track_caller]
    fn judges(&self, ty: &str, expectation: &str, passing: &[&str], failing: &[&str]) {
        let passes = |held| self.compare(&format!("{ty}[1] = {held}"), expectation).unwrap().mismatch.is_none();
        passing.iter().for_each(|held| assert!(passes(held), "{held} fails {expectation}"));
        failing.iter().for_each(|held| assert!(!passes(held), "{held} passes {expectation}"));
    }
}

impl Host for Gallery {
    fn image_format(&self, _: Object, _: Span) -> Result<Option<ImageFormat>> {
        Ok(Some(self.format))
    }

    fn sampler(&self, object: Object, _: Span) -> Result<Option<Sampler>> {
        let (_, is_normalized, addressing, filter) = SAMPLERS[object.0 - FIRST_SAMPLER];
        Ok(Sampler::named(is_normalized, addressing, filter).ok())
    }

    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        self.world.lookup(name, span)
    }

    fn names(&self) -> Vec<String> {
        self.world.names()
    }

    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        self.world.call(name, arguments, span)
    }

    fn has(&self, capability: Capability, span: Span) -> Result<Value> {
        self.world.has(capability, span)
    }

    fn member(&self, object: Object, name: &Ident) -> Result<Value> {
        self.world.member(object, name)
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        self.world.shape(object)
    }

    fn data(&self, object: Object, span: Span) -> Result<Value> {
        self.world.data(object, span)
    }

    fn result(&self, object: Object, span: Span) -> Result<Value> {
        self.world.result(object, span)
    }

    fn address(&self, object: Object, span: Span) -> Result<Option<u64>> {
        self.world.address(object, span)
    }

    fn identity(&self, object: Object) -> Option<u64> {
        self.world.identity(object)
    }

    fn describe(&self, object: Object) -> String {
        self.world.describe(object)
    }

    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>> {
        self.world.read_file(path, span)
    }

    fn warn(&self, warning: Diagnostic) {
        self.world.warn(warning);
    }
}

#[test]
fn a_wrong_pixel_fails() {
    let gallery = Gallery::of_integers();
    gallery.judges("uint4", "read_imageui(p, int2(1, i))", &["20 + lane"], &["10 + lane", "30 + lane", "20"]);
    gallery.judges("uint4", "read_imageui(p, border, float2(1, 1.99))", &["40 + lane"], &["30 + lane", "0"]);
    gallery.judges("uint4", "read_imageui(p, border, int2(i - 1, 0))", &["0"], &["10 + lane"]);
    gallery.judges("uint2", "read_imageui(p, tiles, float2(-0.25, 3.25 + i)).wx * 2", &["uint2(46, 40)"], &["46"]);
    let mismatch = gallery.compare("uint[1] = 7", "read_imageui(p, tiles, float2(0.25, 0.25)).x").unwrap().mismatch;
    assert_eq!(mismatch.unwrap().window[0].expected, "10");
}

#[test]
fn at_an_edge_either_pixel_passes_as_a_whole() {
    let (gallery, mixed) = (Gallery::of_integers(), "uint4(10, 11, 22, 23)");
    for at in ["float2(0.5, 0.25)", "float2(0.5 + i, 0.25)"] {
        let read = format!("read_imageui(p, tiles, {at})");
        for expectation in [read.clone(), format!("if(i == 1, _, {read})"), format!("[{read}]"), format!("{read} + 0")]
        {
            gallery.judges("uint4", &expectation, &["10 + lane", "20 + lane"], &["30 + lane", "15 + lane", mixed]);
        }
        let twice = format!("{read}.x + read_imageui(p, tiles, float2(0.25, 0.5)).x");
        gallery.judges("uint", &twice, &["20", "30", "40", "50"], &["10", "60"]);
        let summed = format!("sum(read_imageui(p, tiles, {at} + n).x for n in 0..i + 2)");
        assert!(refusal(gallery.compare("uint[1]", &summed)).contains("several correct results"));
    }
    gallery.judges(
        "uint",
        "sum(read_imageui(p, tiles, float2(n / 2.0 + 0.25, 0.25)).x for n in 0..2)",
        &["30"],
        &["20"],
    );
    let value = |source| Evaluator::new(&gallery).value(&expr(source));
    assert_eq!(value("read_imageui(p, tiles, float2(0.75, 0.25)).y").unwrap().as_integer(), Some(21));
    assert!(refusal(value("read_imageui(p, tiles, float2(0.5, 0.25))")).contains("several correct results"));
}

#[test]
fn a_norm_needs_one_result_and_outliers_do_not() {
    let gallery = Gallery::of_integers();
    let (inside, edge) =
        ("read_imageui(p, tiles, float2(0.75, 0.25)).x", "read_imageui(p, tiles, float2(0.5, 0.25)).x");
    gallery.judges("float", &format!("{inside} within 0.1 l2"), &["21"], &["10"]);
    assert!(refusal(gallery.compare("float[1]", &format!("{edge} within 0.1 l2"))).contains("several correct results"));
    let passes = |held| gallery.compare(held, &format!("{edge} outliers 1")).unwrap().mismatch.is_none();
    assert!(passes("uint[3] = 10, 20, 30") && !passes("uint[3] = 10, 40, 30"));
}

#[test]
fn an_export_gets_each_pixel_as_an_option() {
    let (gallery, (shape, _)) = (Gallery::of_integers(), Gallery::declared("uchar2[1]"));
    let target = Target { name: "y", shape: &shape, window: None, key: 0, picture: false };
    let expected = parse::expected(&text("read_imageui(p, tiles, float2(0.5, 0.25)).xy")).unwrap();
    let layers = Evaluator::new(&gallery).allowed(&expected, &target, Flush::default()).unwrap().unwrap().alternatives;
    assert!(layers[0].iter().enumerate().all(|(nth, layer)| layer.option == nth && layer.low == layer.high));
    let pixels: std::collections::BTreeSet<_> = layers[0].iter().map(|layer| layer.low.clone()).collect();
    assert_eq!(pixels, [vec![10, 11], vec![20, 21]].into());
}

#[test]
fn a_tolerance_spares_the_conversions_that_must_be_exact() {
    let gallery = Gallery::new("uchar[1][2] = 51, 255", "CL_R", "CL_UNORM_INT8");
    let (fifth, below_one) = ("nextafter(0.2f, 0.0f)", "nextafter(1.0f, 0.0f)");
    gallery.judges("float", "read_imagef(p, int2(0, i)).x", &["0.2"], &[fifth]);
    gallery.judges("float", "read_imagef(p, int2(0, i)).x within 1.5 ulp", &["0.2", fifth], &["0.2000001"]);
    for read in
        ["read_imagef(p, int2(1, i)).x", "read_imagef(p, int2(0, 0)).w", "if(i > 0, _, read_imagef(p, int2(1, i)).x)"]
    {
        gallery.judges("float", &format!("{read} within 1.5 ulp"), &["1"], &[below_one]);
    }
    gallery.judges("float", "read_imagef(p, int2(1, i)).x * 1 within 1.5 ulp", &[below_one], &["0.99"]);
    gallery.judges("float", "read_imagef(p, blend, float2(1, i)).x within 1e-3 abs", &["0.6005"], &["0.602", "1"]);
    gallery.judges("float", "read_imagef(p, blend, float2(9, i)).x within 1e-3 abs", &[below_one], &["0.99"]);
    gallery.judges("half", "read_imageh(p, int2(0, i)).x", &["0.2"], &["0.201"]);
}

#[test]
fn any_device_may_flush_a_float_but_not_a_half() {
    let floats = Gallery::new("float[1][2] = -1e-40, 1e-30", "CL_DEPTH", "CL_FLOAT");
    floats.judges("float", "read_imagef(p, int2(0, i))", &["-1e-40", "-0.0", "0"], &["1e-40"]);
    floats.judges("float", "read_imagef(p, int2(1, i))", &["1e-30"], &["0"]);
    let halves = Gallery::new("half[1][1] = 0x1p-20", "CL_R", "CL_HALF_FLOAT");
    halves.judges("float", "read_imagef(p, int2(0, i)).x", &["0x1p-20"], &["0"]);
}

#[test]
fn what_is_undefined_is_a_mistake_also_without_a_device() {
    let mistakes = [
        ("read_imageui(p, int2(i, 0))", "outside the image"),
        ("read_imageui(p, bare, float2(0, -0.5))", "outside the image"),
        ("read_imageui(p, border, float2(nan, i))", "infinite or NaN"),
        ("read_imageui(p, blend, float2(1, 1))", "linear filter"),
        ("read_imagef(p, int2(0, 0))", "channel type"),
        ("read_imagei(p, int2(0, 0))", "channel type"),
        ("read_imageui(p, unscaled, float2(0, 0))", "needs normalized coordinates"),
        ("read_imageui(p, tiles, int2(0, 0))", "integer coordinates need"),
        ("read_imageui(p, float2(0, 0))", "without a sampler"),
        ("read_imageui(p, i)", "takes 2 coordinates"),
        ("read_imageui(p)", "2 or 3 arguments"),
        ("read_imageui(p[0], later)", "expected an image"),
        ("read_imageui(later, 3, int2(0, 0))", "expected a sampler"),
        ("read_imageuii(p, int2(0, 0))", "did you mean `read_imageui`"),
    ];
    let (running, mut checking) = (Gallery::of_integers(), Gallery::of_integers());
    (checking.world.sampling, *checking.world.array("p")) = (true, None);
    for ((expectation, words), gallery) in mistakes.iter().flat_map(|it| [(it, &running), (it, &checking)]) {
        assert!(refusal(gallery.compare("uint4[3]", expectation)).contains(words), "{expectation}");
    }
    assert!(checking.compare("uint4[3]", "read_imageui(p, tiles, float2(0.5, i))").is_ok());
    let floats = Gallery::new("float2[1][2] = 1, 2, 3, inf", "CL_RG", "CL_FLOAT");
    assert!(refusal(floats.compare("float[1]", "read_imagef(p, blend, float2(0.5, i)).x")).contains("infinity or NaN"));
    assert!(refusal(World::with(&["p: int[1] = 0"]).value("read_imagef(p, 0)")).contains("expected an image"));
}

#[test]
fn a_name_of_the_spec_wins() {
    let mut gallery = Gallery::of_integers();
    gallery.world.names.insert("read_imagei".into(), Value::Type(Type::parse("uchar").unwrap()));
    gallery.judges("uint", "read_imagei(257)", &["1"], &["257"]);
}
