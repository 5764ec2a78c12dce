//! The platforms and devices that the loader offers.

use std::sync::Once;

use clt_api::Api;
use clt_eval::Stop;
use clt_opencl::Word;
use clt_outcome::DeviceInfo;
use clt_syntax::Span;
use serde::{Deserialize, Serialize};

use super::{Caller, Driver, text_of, word_of};
use crate::Settings;
use crate::settings::Unobserved;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlatformInfo {
    pub name: String,
    pub version: String,
    pub devices: Vec<DeviceInfo>,
}

/// Loads every driver.
pub fn platforms() -> Result<Vec<PlatformInfo>, String> {
    with_loader(|loader| Ok(loader.platforms()?.into_iter().map(|platform| loader.describe(platform)).collect()))
}

/// For the calls that are made before a device is chosen.
pub(super) fn with_loader<T>(work: impl FnOnce(&Caller) -> T) -> T {
    static BEFORE_DRIVERS_LOAD: Once = Once::new();
    BEFORE_DRIVERS_LOAD.call_once(clt_opencl::restore_fault_signals);
    work(&Caller::new(&Api::core(), &Driver::loader(), &Unobserved, &Settings::default()))
}

impl Caller<'_> {
    pub(super) fn platforms(&self) -> Result<Vec<Word>, String> {
        match self.handles("clGetPlatformIDs", &[], Span::default()) {
            Ok(platforms) => Ok(platforms),
            Err(Stop::Refused(status, _)) if status == self.constant("CL_PLATFORM_NOT_FOUND_KHR") as i32 => {
                Ok(Vec::new())
            }
            Err(Stop::Refused(_, refusal)) => Err(refusal.title().to_owned()),
            Err(_) => Err("clGetPlatformIDs gave no list of platforms".to_owned()),
        }
    }

    /// A platform that refuses to list its devices has none that can be used.
    pub(super) fn devices(&self, platform: Word) -> Vec<Word> {
        let leading = [platform, self.constant("CL_DEVICE_TYPE_ALL")];
        self.handles("clGetDeviceIDs", &leading, Span::default()).unwrap_or_default()
    }

    /// Empty if refused: judging queries is the specs' job, and they need the device to run on.
    pub(super) fn fact(&self, object: Word, query: &str) -> Vec<u8> {
        let function = if query.starts_with("CL_PLATFORM") { "clGetPlatformInfo" } else { "clGetDeviceInfo" };
        self.info(function, &[object], query, Span::default()).unwrap_or_default()
    }

    fn describe(&self, platform: Word) -> PlatformInfo {
        let text = |object, query| text_of(&self.fact(object, query)).trim().to_owned();
        let (name, version) = (text(platform, "CL_PLATFORM_NAME"), text(platform, "CL_PLATFORM_VERSION"));
        let describe_device = |device| {
            let number = |query| word_of(&self.fact(device, query));
            let is = |kind: &&str| number("CL_DEVICE_TYPE") & self.constant(&format!("CL_DEVICE_TYPE_{kind}")) != 0;
            DeviceInfo {
                label: text(device, "CL_DEVICE_NAME"),
                name: text(device, "CL_DEVICE_NAME"),
                vendor: text(device, "CL_DEVICE_VENDOR"),
                kind: ["CPU", "GPU", "ACCELERATOR"].into_iter().find(is).unwrap_or("CUSTOM").to_lowercase(),
                version: text(device, "CL_DEVICE_VERSION"),
                driver_version: text(device, "CL_DRIVER_VERSION"),
                platform: name.clone(),
                platform_version: version.clone(),
                global_memory: number("CL_DEVICE_GLOBAL_MEM_SIZE"),
                compute_units: number("CL_DEVICE_MAX_COMPUTE_UNITS") as u32,
            }
        };
        let devices = self.devices(platform).into_iter().map(describe_device).collect();
        PlatformInfo { name, version, devices }
    }
}
