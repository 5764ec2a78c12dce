//! The platforms and devices that the loader offers.

use std::sync::{Arc, Once};

use clt_api::Api;
use clt_eval::Stop;
use clt_opencl::Word;
use clt_outcome::DeviceInfo;
use clt_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::loaded::Loaded;
use crate::{Caller, Connection, Device, Driver, Facts, Recording, Unobserved, text_of, word_of};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlatformInfo {
    pub name: String,
    pub version: String,
    pub devices: Vec<DeviceInfo>,
}

/// Loads every driver.
pub fn platforms() -> Result<Vec<PlatformInfo>, String> {
    let loader = Loader::new();
    Ok(loader.platforms()?.into_iter().map(|platform| loader.describe(platform)).collect())
}

/// The device with these numbers in [`platforms`], and its driver.
pub fn open(platform: usize, device: usize, is_direct: bool) -> Result<(Arc<Device>, Arc<dyn Driver>), String> {
    let loader = Loader::new();
    let platform = *loader.platforms()?.get(platform).ok_or("the platform is no longer listed")?;
    let id = *loader.devices(platform).get(device).ok_or("the device is no longer listed")?;
    let facts = Facts::gather(&loader.0.api, |query| loader.0.fact(platform, id, query))?;
    if is_direct && !facts.installable {
        return Err("--direct needs a platform with cl_khr_icd, whose handles have a dispatch table".to_owned());
    }
    Ok((Arc::new(Device { platform, id, facts }), Arc::new(Loaded { is_direct })))
}

/// Makes the calls that come before a device is chosen.
struct Loader(Caller);

impl Loader {
    fn new() -> Self {
        static BEFORE_DRIVERS_LOAD: Once = Once::new();
        BEFORE_DRIVERS_LOAD.call_once(clt_opencl::restore_fault_signals);
        let (api, device) = (Api::core(), Arc::new(Device { platform: 0, id: 0, facts: Facts::of_loader() }));
        let driver = (device.clone(), Arc::new(Loaded { is_direct: false }) as _);
        let port = Arc::new(Connection::new(api.clone(), driver, Arc::new(Unobserved), Recording::default()));
        Self(Caller { api, device, port })
    }

    fn platforms(&self) -> Result<Vec<Word>, String> {
        match self.0.handles("clGetPlatformIDs", &[], Span::default()) {
            Ok(platforms) => Ok(platforms),
            Err(Stop::Refused(status, _)) if status == self.0.constant("CL_PLATFORM_NOT_FOUND_KHR") as i32 => {
                Ok(Vec::new())
            }
            Err(Stop::Refused(_, refusal)) => Err(refusal.title().to_owned()),
            Err(_) => Err("clGetPlatformIDs gave no list of platforms".to_owned()),
        }
    }

    /// A platform that refuses to list its devices has none that can be used.
    fn devices(&self, platform: Word) -> Vec<Word> {
        let leading = [platform, self.0.constant("CL_DEVICE_TYPE_ALL")];
        self.0.handles("clGetDeviceIDs", &leading, Span::default()).unwrap_or_default()
    }

    fn describe(&self, platform: Word) -> PlatformInfo {
        let text = |device, query| text_of(&self.0.fact(platform, device, query)).trim().to_owned();
        let (name, version) = (text(0, "CL_PLATFORM_NAME"), text(0, "CL_PLATFORM_VERSION"));
        let describe_device = |device| {
            let number = |query| word_of(&self.0.fact(platform, device, query));
            let is = |kind: &&str| number("CL_DEVICE_TYPE") & self.0.constant(&format!("CL_DEVICE_TYPE_{kind}")) != 0;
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
                extensions: text(device, "CL_DEVICE_EXTENSIONS").split_whitespace().map(str::to_owned).collect(),
            }
        };
        let devices = self.devices(platform).into_iter().map(describe_device).collect();
        PlatformInfo { name, version, devices }
    }
}
