use clt_api::{Api, Effect, Function, Role};

const COMMAND_BUFFER: &str = "cl_khr_command_buffer";
const MUTABLE_DISPATCH: &str = "cl_khr_command_buffer_mutable_dispatch";

/// A device with just that extension.
fn with(extension: &str, [major, minor, patch]: [u32; 3]) -> impl Fn(&str) -> Option<u32> {
    move |asked| (asked == extension).then_some(major << 22 | minor << 12 | patch)
}

#[test]
fn a_signature_is_that_of_the_devices_version() {
    let api = Api::core();
    let takes_properties = |name, extension, version| {
        api.function_on(name, &with(extension, version)).unwrap().position("properties").is_some()
    };
    let versions = [[0, 9, 0], [0, 9, 4], [0, 9, 5], [1, 0, 0]];
    let recording = api.functions().filter(|function| function.name.starts_with("clCommand"));
    let mut count = 0;
    for Function { name, extension, .. } in recording {
        let always = &**name == "clCommandNDRangeKernelKHR";
        let actual = versions.map(|version| takes_properties(name, COMMAND_BUFFER, version));
        assert_eq!((actual, extension.as_deref()), ([always, always, true, true], Some(COMMAND_BUFFER)), "{name}");
        assert_eq!(api.signatures(name).count(), if always { 1 } else { 2 });
        assert!(takes_properties(name, MUTABLE_DISPATCH, [0, 9, 0]));
        count += 1;
    }
    assert_eq!(count, 11);
    assert!(api.function_on("clFlush", &|_| Some(0)).is_some() && api.function_on("clNothing", &|_| None).is_none());
}

#[test]
fn so_are_a_struct_and_a_constant() {
    let api = Api::core();
    for (version, first_field, kind, parameters) in [([0, 9, 1], "type", 1, 2), ([0, 9, 2], "command", 0, 4)] {
        let device = &with(MUTABLE_DISPATCH, version);
        let config = api.c_struct_on("cl_mutable_dispatch_config_khr", device).unwrap();
        assert_eq!(config.fields[0].name, first_field);
        assert_eq!(api.field_type(config, "global_work_size").unwrap().to_string(), "const size_t *");
        assert_eq!(api.field_type(config, "next").is_some(), first_field == "type");
        assert_eq!(api.constant_on("CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR", device), Some(kind));
        assert_eq!(api.function_on("clUpdateMutableCommandsKHR", device).unwrap().parameters.len(), parameters);
    }
    assert_eq!(api.struct_layouts("cl_mutable_dispatch_config_khr").count(), 2);
}

/// Fails for a function that a newer cl.xml brings, until `stated.rs` says what it does.
#[test]
fn whatever_makes_or_ends_something_has_its_effect_stated() {
    let api = Api::core();
    for function in api.functions() {
        let name = &*function.name;
        let acts = ["clCreate", "clRetain", "clRelease"].iter().any(|verb| name.starts_with(verb))
            || ["Alloc", "Free", "Map", "Unmap"].iter().any(|verb| name.contains(verb));
        assert!(!acts || function.effect != Effect::None, "{name}");
        if let Some(handle) = function.returns.handle() {
            assert!(function.effect.creates() && api.release(handle).is_some(), "{name}");
        }
        let allocates = matches!(function.effect, Effect::Allocates | Effect::AllocatesSvm);
        assert_eq!(api.deallocator(function).is_some(), allocates, "{name}");
    }
}

#[test]
fn teardown_can_release_and_free() {
    let api = Api::core();
    let release = |handle| &*api.release(handle).unwrap().name;
    assert_eq!(
        ["cl_command_buffer_khr", "cl_semaphore_khr", "cl_device_id"].map(release),
        ["clReleaseCommandBufferKHR", "clReleaseSemaphoreKHR", "clReleaseDevice"]
    );
    let free = |allocator| api.deallocator(api.function(allocator).unwrap()).unwrap().freeing_arguments(1, 2);
    assert_eq!((free("clSVMAlloc"), free("clSVMAllocWithPropertiesKHR")), (vec![1, 2], vec![1, 0, 0, 2]));
}

#[test]
fn getters_and_queries_have_each_other() {
    let api = Api::core();
    let is_getter = |function: &Function| function.with_role(|role| matches!(role, Role::Answer { .. })).is_some();
    for query in api.queries() {
        assert!(api.function(&query.function).is_some_and(is_getter), "{}", query.constant);
    }
    for getter in api.functions().filter(|function| is_getter(function)) {
        assert!(api.queries().any(|query| query.function == getter.name), "{}", getter.name);
    }
    assert_eq!(api.member("cl_semaphore_khr", "payload_khr").unwrap().answer.to_string(), "cl_semaphore_payload_khr");
    assert!(api.member("cl_semaphore_khr", "handle_sync_fd_khr").is_none());
}

#[test]
fn a_description_names_the_extension_and_what_it_changed() {
    let description = Api::core().describe("clUpdateMutableCommandsKHR").unwrap();
    assert!(description.starts_with(&format!("cl_int clUpdateMutableCommandsKHR, from {MUTABLE_DISPATCH}\n")));
    assert!(description.ends_with("before version 0.9.2 of the extension:\n  command_buffer mutable_config\n"));
}
