//! Workers for the cases that have an `env`.

use std::sync::Arc;

use clt_outcome::{Finding, Note, Outcome, Status};

use crate::connection::Connection;
use crate::protocol::{Platform, Request};
use crate::worker::Attempt;
use crate::{Device, Interrupt, LoadFailure, devices};

/// Names and values, sorted.
pub type Variables = Arc<[(String, String)]>;

/// A process with these variables, and the device as that process counts it. The variables may add, hide or reorder
/// devices, so it is looked for again.
pub fn connect(
    device: &Device,
    variables: &Variables,
    interrupt: &Interrupt,
) -> Result<(Connection, Device), LoadFailure> {
    // Some variables are read as a process starts, but what starts a worker elsewhere may pass none of them on.
    let mut launcher = device.launcher.clone();
    variables.iter().for_each(|(name, value)| launcher.set(name, value));
    let mut connection = Connection::start(&launcher).map_err(|error| LoadFailure::unstarted(&launcher, &error))?;
    connection.send(&Request::Environment(variables.to_vec()));
    connection.send(&Request::List);
    let platforms = devices::await_list(&mut connection, &launcher, interrupt)?.platforms;

    let (place, before) = device.among_twins;
    let twins = addresses_like(&device.info, &platforms);
    if twins.len() < before {
        let names: Vec<_> = platforms.iter().flat_map(|it| &it.devices).map(|it| format!("`{}`", it.name)).collect();
        let others = if names.is_empty() { "no device".to_owned() } else { names.join(", ") };
        let message = format!("does not offer `{}` as before, but {others}", device.info.label);
        return Err(LoadFailure { status: Status::Error, ..LoadFailure::new(&connection, message) });
    }
    let mut found = device.clone();
    found.address = twins[place];
    Ok((connection, found))
}

/// Of all the devices that have this one's name and platform.
pub fn addresses_like(info: &clt_outcome::DeviceInfo, platforms: &[Platform]) -> Vec<(usize, usize)> {
    let all = platforms.iter().enumerate().flat_map(|(platform_at, platform)| {
        platform.devices.iter().enumerate().map(move |(device_at, other)| ((platform_at, device_at), other))
    });
    all.filter(|(_, other)| other.name == info.name && other.platform == info.platform).map(|it| it.0).collect()
}

/// The driver loads without the variables, so that it does not with them is the case's own result.
pub fn unloaded(LoadFailure { message, output, status, .. }: LoadFailure) -> Attempt {
    let title = format!("with this case's `env`, the driver {message}");
    let help = "a variable that hides or renames the device is set for the whole run, not by a case";
    let notes = Vec::from_iter((status == Status::Error).then(|| Note::Help(help.into())));
    let findings = vec![Finding { title: title.clone(), notes, ..Finding::default() }];
    Attempt { output, ..Attempt::unmade(Outcome { findings, ..Outcome::new(status, title) }) }
}
