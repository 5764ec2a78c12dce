//! The valid, obvious value for each parameter that a call leaves out.

use std::sync::Arc;

use clt_api::{CType, Given, Parameter, Part, Role};
use clt_driver::{Arg, SUPPLIED_ROOM, word_of};
use clt_eval::{Result, Stop};
use clt_syntax::Diagnostic;
use clt_value::POISON;

use crate::call::Call;
use crate::expressions::given;
use crate::expressions::marshal::object_argument;
use crate::frame::Frame;
use crate::objects::{Devices, Resource, View};

/// Defaults of a later round are computed from those of earlier ones.
fn round(role: &Role) -> u8 {
    match role {
        Role::DeviceList => 1,
        Role::CountOf(_)
        | Role::SizeOf(_)
        | Role::LengthsOf(_)
        | Role::Extent { .. }
        | Role::Region { .. }
        | Role::Room => 2,
        Role::Output { .. } | Role::UserData => 3,
        _ => 0,
    }
}

/// The three numbers of an origin or a region, with any that are missing zero.
fn triple(argument: &Arg) -> Option<[usize; 3]> {
    if !argument.is_all_known() {
        return None;
    }
    let bytes = argument.contents();
    Some(std::array::from_fn(|axis| {
        bytes.chunks(size_of::<usize>()).nth(axis).map_or(0, |entry| word_of(entry) as usize)
    }))
}

pub fn supply(frame: &Frame, call: &mut Call) -> Result<()> {
    let mut order: Vec<(usize, &Parameter)> = call.function.parameters.iter().enumerate().collect();
    order.sort_by_key(|(_, parameter)| round(&parameter.role));
    for (index, parameter) in order {
        if !call.is_given(index) {
            let default = Defaults { frame, call }.of(index, parameter, call.output_name(index).is_some());
            call.arguments[index] = frame.recover(default)?.unwrap_or(Arg::UNKNOWN);
        }
    }
    Ok(())
}

struct Defaults<'a> {
    frame: &'a Frame,
    call: &'a Call<'a>,
}

impl Defaults<'_> {
    /// Unknown, with a device, for what a later stage supplies.
    fn of(&self, index: usize, parameter: &Parameter, is_bound: bool) -> Result<Arg> {
        if let Some(default) = self.frame.run().backend.deferred_default(self.call, parameter)? {
            return Ok(default);
        }
        let width = parameter.ty.pointee_size();
        Ok(match &parameter.role {
            _ if self.call.function.reads_into(parameter) => Arg::UNKNOWN,
            _ if is_bound && matches!(parameter.ty, CType::Callback(_)) => Arg::UNKNOWN,
            Role::Required
            | Role::KernelArgument
            | Role::Memory { optional: false }
            | Role::Payload { optional: false } => {
                return Err(self.missing(parameter));
            }
            Role::Zero | Role::Properties | Role::Callback | Role::Memory { .. } | Role::Payload { .. } => Arg::NULL,
            Role::Fixed(number) => (*number).into(),
            Role::Given(given) => self.given(*given)?,
            Role::GivenList(given) => Arg::words([self.given(*given)?]),
            Role::DeviceList => self.device_list()?,
            Role::CountOf(list) => self.count_of(*list).into(),
            Role::SizeOf(payload) => self.size_of(&self.call.arguments[*payload]).into(),
            Role::LengthsOf(list) => match self.call.arguments[*list].entries() {
                Some(entries) => Arg::words(entries.iter().map(|entry| self.size_of(entry))),
                None if !self.call.arguments[*list].is_known() => Arg::UNKNOWN,
                None => Arg::NULL,
            },
            Role::Extent { data, objects } => self.extent(parameter, data, objects)?,
            Role::Region { objects, of_images } => self.region(parameter, objects, *of_images)?,
            Role::Origin => Arg::words([0usize; 3]),
            Role::UserData => self.user_data(),
            Role::ErrorCode => Arg::output(width),
            Role::Output { .. } if self.is_reported_size(index) && !is_bound => Arg::UNKNOWN,
            Role::Output { mandatory: false, .. } if !is_bound => Arg::NULL,
            Role::Output { each, .. } => {
                Arg::output(self.output_length(*each).saturating_mul(width).min(SUPPLIED_ROOM))
            }
            Role::Answer { .. } | Role::Listing { .. } => Arg::UNKNOWN,
            Role::Room => self.room_of_written_answer(),
        })
    }

    fn missing(&self, parameter: &Parameter) -> Stop {
        let (function, name) = (&self.call.function.name, &parameter.name);
        let mistake = Diagnostic::error(self.call.span, format!("{function} needs `{name}`"));
        mistake.help(format!("add `{name} = ...`, a {}; `clt api {function}` shows every default", parameter.ty)).into()
    }

    fn given(&self, given: Given) -> Result<Arg> {
        object_argument(self.frame, given::living(self.frame, given, self.call.span)?)
    }

    fn device_list(&self) -> Result<Arg> {
        let Some(caller) = self.frame.caller() else { return Ok(Arg::UNKNOWN) };
        let (objects, kind) = (self.frame.objects(), self.call.function.parameters[0].ty.handle());
        let is_fit =
            |it: &Arc<Resource>| it.raw != 0 && objects.ledger.end_of(it.holding).is_none() && it.handle_type() == kind;
        let owner = objects.of(&self.call.arguments[0]).filter(is_fit);
        let Some((owner, query)) = owner.zip(kind.and_then(|kind| caller.api.devices_query(kind))) else {
            return Ok(Arg::words([caller.device.id]));
        };
        Ok(match owner.devices.clone().or_else(|| caller.port.defer_devices(owner.raw, query).map(Devices::Deferred)) {
            Some(Devices::Listed(devices)) => Arg::words(devices.iter().copied()),
            Some(Devices::Deferred(list)) => Arg::deferred(list),
            None => Arg::words(caller.handles(&query.function, &[owner.raw, query.value.into()], self.call.span)?),
        })
    }

    fn size_of(&self, argument: &Arg) -> Option<usize> {
        argument.size().or((argument.is_null() || self.frame.caller().is_some()).then_some(0))
    }

    fn count_of(&self, list: usize) -> Option<usize> {
        Some(self.size_of(&self.call.arguments[list])? / self.call.function.parameters[list].ty.pointee_size())
    }

    /// Entries of an output that has one for each of a list.
    fn output_length(&self, each: Option<usize>) -> usize {
        let Some(list) = each else { return 1 };
        let stated = self
            .call
            .function
            .with_role(|role| *role == Role::CountOf(list))
            .and_then(|count| self.call.arguments[count].number());
        stated.max(self.count_of(list)).unwrap_or(1)
    }

    fn is_reported_size(&self, index: usize) -> bool {
        self.call
            .function
            .with_role(
                |role| matches!(*role, Role::Answer { size, .. } | Role::Listing { length: size, .. } if size == index),
            )
            .is_some()
    }

    /// Unknown, to be asked for, unless the spec says where the answer goes.
    fn room_of_written_answer(&self) -> Arg {
        let answer = self.call.function.with_role(|role| matches!(role, Role::Answer { .. } | Role::Listing { .. }));
        let written =
            answer.filter(|answer| self.call.arguments[*answer].is_known()).and_then(|answer| self.count_of(answer));
        written.or_else(|| self.call.function.fixed_answer_room(self.call)).into()
    }

    fn user_data(&self) -> Arg {
        let is_logged = |(index, it): (usize, &Parameter)| {
            matches!(it.ty, CType::Callback(_)) && self.call.output_name(index).is_some()
        };
        if self.call.function.parameters.iter().enumerate().any(is_logged) {
            Arg::bytes(&[POISON], None)
        } else {
            Arg::NULL
        }
    }

    /// Where nothing tells the size because the call is wrong on purpose, any valid one will do.
    fn unless_failing(&self, parameter: &Parameter, sources: &[usize], valid: Arg) -> Result<Arg> {
        let is_open =
            |source: &usize| !self.call.arguments[*source].is_known() || self.call.arguments[*source].object.is_some();
        match self.call.accepted.may_fail() {
            _ if self.frame.caller().is_none() && sources.iter().any(is_open) => Ok(Arg::UNKNOWN),
            true => Ok(valid),
            false => Err(self.missing(parameter)),
        }
    }

    fn extent(&self, parameter: &Parameter, data: &[usize], objects: &[(usize, Option<usize>)]) -> Result<Arg> {
        let sizes =
            data.iter().filter(|data| self.call.written[**data].is_some()).map(|data| &self.call.arguments[*data]);
        if let Some(size) = sizes.clone().filter_map(Arg::size).min() {
            return Ok(size.into());
        }
        let sources: Vec<usize> = data.iter().copied().chain(objects.iter().map(|(object, _)| *object)).collect();
        let is_uncertain =
            |offset: &Option<usize>| offset.is_some_and(|offset| !self.call.arguments[offset].is_known());
        if self.frame.caller().is_none()
            && (sizes.clone().any(|data| !data.is_null()) || objects.iter().any(|(_, offset)| is_uncertain(offset)))
        {
            return Ok(Arg::UNKNOWN);
        }
        let remaining = |(object, offset): &(usize, Option<usize>)| {
            let argument = &self.call.arguments[*object];
            let size = argument.size().or_else(|| self.call.view_of(argument)?.size())?;
            Some(size.saturating_sub(offset.map_or(0, |offset| self.call.arguments[offset].word as usize)))
        };
        match objects.iter().filter_map(remaining).min() {
            Some(size) => Ok(size.into()),
            None => self.unless_failing(
                parameter,
                &sources,
                self.call.part(Part::Pattern).and_then(Arg::size).unwrap_or(1).into(),
            ),
        }
    }

    fn region(&self, parameter: &Parameter, objects: &[(usize, usize)], of_images: bool) -> Result<Arg> {
        // A buffer's rectangle counts its rows in bytes.
        let remaining = |view: View, origin: Option<&Arg>| {
            let (mut extent, origin) = (view.extent()?, origin.map_or(Some([0; 3]), triple)?);
            extent[0] *= if of_images { 1 } else { view.shape.element?.size() };
            Some(std::array::from_fn::<_, 3, _>(|axis| extent[axis].saturating_sub(origin[axis])))
        };
        let form = |view: &View| view.layout().map(|(element, dimensions)| (element.size(), dimensions.len()));
        let image_form = objects.first().and_then(|(image, _)| form(&self.call.view_of(&self.call.arguments[*image])?));
        let host = self
            .call
            .part(Part::HostPointer)
            .and_then(|pointer| self.call.view_of(pointer).filter(|view| view.size() == pointer.size()));
        let of_host = host.filter(|host| !of_images || form(host) == image_form);
        let of_objects = objects.iter().filter_map(|(object, origin)| {
            remaining(self.call.view_of(&self.call.arguments[*object])?, Some(&self.call.arguments[*origin]))
        });
        let least = || of_objects.reduce(|a, b| std::array::from_fn(|axis| a[axis].min(b[axis])));
        match of_host.and_then(|host| remaining(host, self.call.part(Part::HostOrigin))).or_else(least) {
            Some(region) => Ok(Arg::words(region)),
            None => {
                let sources: Vec<usize> = objects.iter().map(|(object, _)| *object).collect();
                self.unless_failing(parameter, &sources, Arg::words([1usize; 3]))
            }
        }
    }
}
