//! The valid, obvious value for each parameter that a call leaves out.

use clt_api::{CType, Given, Parameter, Part, Role};
use clt_eval::{Result, Stop};
use clt_syntax::Diagnostic;

use super::{Call, output_name};
use crate::driver::{Arg, Content, word_of};
use crate::limits;
use crate::state::{View, lock};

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
pub fn triple(argument: &Arg) -> Option<[usize; 3]> {
    if argument.unknown || argument.entries().is_some_and(|entries| entries.iter().any(|entry| entry.unknown)) {
        return None;
    }
    let bytes = argument.contents();
    Some(std::array::from_fn(|axis| {
        bytes.chunks(size_of::<usize>()).nth(axis).map_or(0, |entry| word_of(entry) as usize)
    }))
}

impl Call<'_> {
    pub(super) fn supply_defaults(&mut self) -> Result<()> {
        let mut order: Vec<(usize, &Parameter)> = self.function.parameters.iter().enumerate().collect();
        order.sort_by_key(|(_, parameter)| round(&parameter.role));
        for (index, parameter) in order {
            let is_bound = self.written[index].is_some_and(|argument| output_name(argument).is_some());
            if self.written[index].is_none() || is_bound {
                let default = self.default(index, parameter, is_bound);
                self.arguments[index] = self.scope.recover(default)?.unwrap_or(Arg::UNKNOWN);
            }
        }
        Ok(())
    }

    /// Unknown, with a device, for what a later stage supplies.
    fn default(&self, index: usize, parameter: &Parameter, is_bound: bool) -> Result<Arg> {
        if let Some(default) = self.symbolic_default(parameter)? {
            return Ok(default);
        }
        let width = parameter.ty.pointee_size();
        Ok(match &parameter.role {
            _ if self.reads_into(parameter) => Arg::UNKNOWN,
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
            Role::SizeOf(payload) => self.size_of(&self.arguments[*payload]).into(),
            Role::LengthsOf(list) => match self.arguments[*list].entries() {
                Some(entries) => Arg::words(entries.iter().map(|entry| self.size_of(entry))),
                None if self.arguments[*list].unknown => Arg::UNKNOWN,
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
                Arg::output(self.output_length(*each).saturating_mul(width).min(limits::SUPPLIED_ROOM))
            }
            Role::Answer { .. } | Role::Listing { .. } => Arg::UNKNOWN,
            Role::Room => self.room_of_written_answer(),
        })
    }

    fn missing(&self, parameter: &Parameter) -> Stop {
        let (function, name) = (&self.function.name, &parameter.name);
        let mistake = Diagnostic::error(self.span, format!("{function} needs `{name}`"));
        mistake.help(format!("add `{name} = ...`, a {}; `clt api {function}` shows every default", parameter.ty)).into()
    }

    fn given(&self, given: Given) -> Result<Arg> {
        let object = self.scope.given(given, self.span)?;
        // Nobody asked for a dead handle, so it would be clt's doing.
        self.scope.given_handle(given, self.span)?;
        self.scope.object_argument(object)
    }

    fn device_list(&self) -> Result<Arg> {
        let run = self.scope.run;
        let Some(caller) = run.caller() else { return Ok(Arg::UNKNOWN) };
        let owner = self
            .thing(&self.arguments[0])
            .filter(|owner| owner.raw != 0 && lock(&run.ledger).end_of(owner.life).is_none());
        let kind = self.function.parameters[0].ty.handle();
        let owner = owner.filter(|owner| owner.handle_type() == kind);
        let devices = match owner.zip(kind.and_then(|kind| caller.api.devices_query(kind))) {
            Some((owner, query)) => match (&owner.devices, self.scope.exporter()) {
                (Some(devices), _) => devices.to_vec(),
                (None, Some(exporter)) => vec![exporter.devices_of(owner.raw, &query.function, &query.constant)],
                (None, None) => caller.handles(&query.function, &[owner.raw, query.value.into()], self.span)?,
            },
            None => vec![caller.driver.device],
        };
        Ok(self.symbolic_list(&devices).unwrap_or_else(|| Arg::words(devices)))
    }

    fn size_of(&self, argument: &Arg) -> Option<usize> {
        argument.size().or((argument.is_null() || !self.scope.is_checking()).then_some(0))
    }

    fn count_of(&self, list: usize) -> Option<usize> {
        Some(self.size_of(&self.arguments[list])? / self.function.parameters[list].ty.pointee_size())
    }

    /// Entries of an output that has one for each of a list.
    fn output_length(&self, each: Option<usize>) -> usize {
        let Some(list) = each else { return 1 };
        let stated =
            self.with_role(|role| *role == Role::CountOf(list)).and_then(|count| self.arguments[count].number());
        stated.max(self.count_of(list)).unwrap_or(1)
    }

    fn is_reported_size(&self, index: usize) -> bool {
        self.with_role(
            |role| matches!(*role, Role::Answer { size, .. } | Role::Listing { length: size, .. } if size == index),
        )
        .is_some()
    }

    /// Unknown, to be asked for, unless the spec says where the answer goes.
    fn room_of_written_answer(&self) -> Arg {
        let answer = self.with_role(|role| matches!(role, Role::Answer { .. } | Role::Listing { .. }));
        let written = answer.filter(|answer| !self.arguments[*answer].unknown).and_then(|answer| self.count_of(answer));
        written.or_else(|| self.function.fixed_answer_room(self)).into()
    }

    fn user_data(&self) -> Arg {
        let has_callback = self.function.parameters.iter().zip(&self.written).any(|(parameter, written)| {
            matches!(parameter.ty, CType::Callback(_))
                && written.is_some_and(|argument| output_name(argument).is_some())
        });
        if has_callback { Arg::owning(clt_opencl::Block::new(1), Content::Bytes(None)) } else { Arg::NULL }
    }

    pub(super) fn view_of(&self, argument: &Arg) -> Option<View> {
        self.thing(argument)?.view.clone()
    }

    /// Where nothing tells the size because the call is wrong on purpose, any valid one will do.
    fn unless_failing(&self, parameter: &Parameter, sources: &[usize], valid: Arg) -> Result<Arg> {
        let is_open = |source: &usize| self.arguments[*source].unknown || self.arguments[*source].object.is_some();
        match self.accepted.may_fail() {
            _ if self.scope.is_checking() && sources.iter().any(is_open) => Ok(Arg::UNKNOWN),
            true => Ok(valid),
            false => Err(self.missing(parameter)),
        }
    }

    fn extent(&self, parameter: &Parameter, data: &[usize], objects: &[(usize, Option<usize>)]) -> Result<Arg> {
        let sizes = data.iter().filter(|data| self.written[**data].is_some()).map(|data| &self.arguments[*data]);
        if let Some(size) = sizes.clone().filter_map(Arg::size).min() {
            return Ok(size.into());
        }
        let sources: Vec<usize> = data.iter().copied().chain(objects.iter().map(|(object, _)| *object)).collect();
        let is_uncertain = |offset: &Option<usize>| offset.is_some_and(|offset| self.arguments[offset].unknown);
        if self.scope.is_checking()
            && (sizes.clone().any(|data| !data.is_null()) || objects.iter().any(|(_, offset)| is_uncertain(offset)))
        {
            return Ok(Arg::UNKNOWN);
        }
        let remaining = |(object, offset): &(usize, Option<usize>)| {
            let argument = &self.arguments[*object];
            let size = argument.size().or_else(|| self.view_of(argument)?.size())?;
            Some(size.saturating_sub(offset.map_or(0, |offset| self.arguments[offset].word as usize)))
        };
        match objects.iter().filter_map(remaining).min() {
            Some(size) => Ok(size.into()),
            None => self.unless_failing(
                parameter,
                &sources,
                self.part(Part::Pattern).and_then(Arg::size).unwrap_or(1).into(),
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
        let image_form = objects.first().and_then(|(image, _)| form(&self.view_of(&self.arguments[*image])?));
        let host = self
            .part(Part::HostPointer)
            .and_then(|pointer| self.view_of(pointer).filter(|view| view.size() == pointer.size()));
        let of_host = host.filter(|host| !of_images || form(host) == image_form);
        let of_objects = objects.iter().filter_map(|(object, origin)| {
            remaining(self.view_of(&self.arguments[*object])?, Some(&self.arguments[*origin]))
        });
        let least = || of_objects.reduce(|a, b| std::array::from_fn(|axis| a[axis].min(b[axis])));
        match of_host.and_then(|host| remaining(host, self.part(Part::HostOrigin))).or_else(least) {
            Some(region) => Ok(Arg::words(region)),
            None => {
                let sources: Vec<usize> = objects.iter().map(|(object, _)| *object).collect();
                self.unless_failing(parameter, &sources, Arg::words([1usize; 3]))
            }
        }
    }
}
