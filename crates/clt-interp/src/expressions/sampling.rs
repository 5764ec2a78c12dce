//! Samplers and their settings, and the format of an image, for the references that read images.

use clt_api::Api;
use clt_driver::{Arg, Word};
use clt_eval::{Host, Object, Result, Stop, Value};
use clt_syntax::{Diagnostic, Span};
use clt_value::image::{ImageFormat, Sampler};

use super::declarations::complete;
use crate::call::Call;
use crate::frame::Frame;
use crate::objects::Resource;
use crate::target::Target;

/// In the order of `clCreateSampler`'s parameters, each with its default.
const SETTINGS: [(&str, &str); 3] = [
    ("CL_SAMPLER_NORMALIZED_COORDS", "CL_TRUE"),
    ("CL_SAMPLER_ADDRESSING_MODE", "CL_ADDRESS_CLAMP"),
    ("CL_SAMPLER_FILTER_MODE", "CL_FILTER_NEAREST"),
];

pub(crate) fn make_sampler(frame: &Frame, target: &Target, settings: [Arg; 3], span: Span) -> Result<Value> {
    let mut arguments = [&[Arg::NULL][..], &settings].concat();
    let (mut raw, sampler) = (0, settings_given(&arguments));
    if let Some(caller) = target.caller() {
        caller.device.facts.require_images()?;
        arguments[0] = target.context_handle(span)?.into();
        raw = caller.demand("clCreateSampler", arguments, span)?;
    }
    Ok(frame.objects().value(Resource { sampler, ..frame.objects().own("cl_sampler", raw, target.parent()) }))
}

/// From the arguments of `clCreateSampler`, if they are known.
fn settings_given(arguments: &[Arg]) -> Option<[Word; 3]> {
    let [normalized, addressing, filter] = arguments.get(1..4)? else { return None };
    let settings = [normalized, addressing, filter];
    settings.iter().all(|setting| setting.is_known()).then(|| settings.map(|setting| setting.word))
}

/// Those of the sampler that a call makes, if it makes one and they are known.
pub(crate) fn settings_of(call: &Call, api: &Api) -> Option<[Word; 3]> {
    let properties = match &*call.function.name {
        "clCreateSampler" => return settings_given(&call.arguments),
        "clCreateSamplerWithProperties" => call.arguments.get(1)?,
        _ => return None,
    };
    let is_listed = properties.is_null() || properties.entries().is_some();
    let words = (is_listed && properties.is_all_known()).then(|| properties.entry_words())?;
    let constant = |name| api.constant(name).unwrap_or_default() as Word;
    Some(SETTINGS.map(|(name, default)| {
        let mut pairs = words.chunks_exact(2).take_while(|pair| pair[0] != 0);
        pairs.find(|pair| pair[0] == constant(name)).map_or(constant(default), |pair| pair[1])
    }))
}

pub(super) fn image_format(frame: &Frame, object: Object, span: Span) -> Result<Option<ImageFormat>> {
    let resource = complete(frame, object)?;
    let view = resource.view.as_ref();
    if resource.handle_type() != Some("cl_mem") || view.is_some_and(|view| view.image.is_none()) {
        return Err(Diagnostic::error(span, format!("expected an image, found {}", frame.describe(object))).into());
    }
    let Some((kind, [order, channel_type])) = view.and_then(|view| view.image.zip(view.format)) else {
        return not_known(frame, "format", span);
    };
    let (order, channel_type) =
        (spell(frame, "cl_channel_order", order.into()), spell(frame, "cl_channel_type", channel_type.into()));
    let format = ImageFormat::named(&spell(frame, "cl_mem_object_type", kind), &order, &channel_type);
    format.map(Some).map_err(|error| no_reference(&error, span))
}

pub(super) fn sampler(frame: &Frame, object: Object, span: Span) -> Result<Option<Sampler>> {
    let resource = frame.objects().get(object);
    if resource.handle_type() != Some("cl_sampler") {
        return Err(Diagnostic::error(span, format!("expected a sampler, found {}", frame.describe(object))).into());
    }
    let Some([normalized, addressing, filter]) = resource.sampler else { return not_known(frame, "settings", span) };
    let (addressing, filter) = (spell(frame, "cl_addressing_mode", addressing), spell(frame, "cl_filter_mode", filter));
    Sampler::named(normalized != 0, &addressing, &filter).map(Some).map_err(|error| no_reference(&error, span))
}

fn spell(frame: &Frame, ty: &str, value: Word) -> String {
    frame.case().api.spell(ty, value.into()).unwrap_or_else(|| format!("{value:#x}"))
}

/// Without a device, a run may yet tell.
fn not_known<T>(frame: &Frame, what: &str, span: Span) -> Result<Option<T>> {
    if frame.caller().is_none() {
        return Ok(None);
    }
    let mistake = Diagnostic::error(span, format!("clt does not know the {what} of `{}`", frame.quote(span)));
    Err(mistake
        .help("use the name that it got when it was declared or created, from values that the spec gives")
        .into())
}

fn no_reference(reason: &clt_value::Error, span: Span) -> Stop {
    Diagnostic::error(span, reason.to_string()).help("compute the expected values from the stored pixels").into()
}
