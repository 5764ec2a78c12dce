//! What follows from the names and types that Khronos and the vendors give to parameters.

use crate::{CType, Callback, Effect, Function, Given, Parameter, Part, Role, stated};

const CL_TRUE: u64 = 1;
const CL_DEVICE_TYPE_ALL: u64 = 0xFFFF_FFFF;
const CL_MAP_READ_AND_WRITE: u64 = 3;
const CL_BUFFER_CREATE_TYPE_REGION: u64 = 0x1220;

/// Lists that are as long as another, under the name of their count.
const PARALLEL_LISTS: [(&str, &[&str]); 8] = [
    ("work_dim", &["global_work_offset", "local_work_size"]),
    ("count", &["lengths"]),
    ("num_devices", &["binaries", "lengths"]),
    ("num_input_headers", &["header_include_names"]),
    ("num_svm_pointers", &["sizes"]),
    ("num_mem_objects", &["args_mem_loc"]),
    ("num_sema_objects", &["sema_payload_list"]),
    ("num_configs", &["configs"]),
];

/// Fills in what each parameter is for.
pub fn describe_parameters(function: &mut Function) {
    for index in 0..function.parameters.len() {
        let place = Place { function, index };
        (function.parameters[index].role, function.parameters[index].part) = (place.role(), place.part());
    }
    for index in 0..function.parameters.len() {
        function.parameters[index].counted_by = Place { function, index }.counted_by();
    }
}

/// What a suite's own function does, to judge by its name.
pub fn effect(function: &Function) -> Effect {
    let name = &*function.name;
    let has = |part| function.part(part).is_some();
    let takes = |parameter| function.position(parameter).is_some();
    let takes_one_handle = matches!(&function.parameters[..], [only] if only.ty.handle().is_some());
    let returns_pointer = function.returns.pointee().is_some();
    let listing = function.with_role(|role| matches!(role, Role::Listing { .. }));
    let lists_handles = listing.and_then(|list| function.parameters[list].ty.pointee()?.handle()).is_some();
    let takes_pointer = has(Part::Pointers) || function.with_role(|role| matches!(role, Role::Memory { .. })).is_some();
    match () {
        () if name.starts_with("clGet") => Effect::None,
        () if function.returns.handle().is_some() || (name.starts_with("clCreate") && lists_handles) => Effect::Creates,
        () if name.starts_with("clRetain") && takes_one_handle => Effect::Retains,
        () if name.starts_with("clRelease") && takes_one_handle => Effect::Releases,
        () if name.contains("Map") && returns_pointer => Effect::Maps,
        () if takes("mapped_ptr") => Effect::Unmaps,
        () if name.contains("Alloc") && returns_pointer => Effect::Allocates,
        () if name.contains("Free") && takes_pointer => Effect::FreesSvm,
        () if name.starts_with("clEnqueueRead") && has(Part::HostPointer) => Effect::Reads,
        () if has(Part::Kernel) && (takes("work_dim") || takes("event")) => Effect::Launches,
        () if has(Part::Program) && has(Part::BuildOptions) => Effect::Builds,
        () => Effect::None,
    }
}

/// One parameter, among its neighbours.
#[derive(Clone, Copy)]
struct Place<'a> {
    function: &'a Function,
    index: usize,
}

impl<'a> Place<'a> {
    fn parameter(self) -> &'a Parameter {
        &self.function.parameters[self.index]
    }

    fn name(self) -> &'a str {
        &self.parameter().name
    }

    fn all(self) -> impl Iterator<Item = Self> {
        (0..self.function.parameters.len()).map(move |index| Self { index, ..self })
    }

    fn neighbour(self, distance: isize) -> Option<Self> {
        let index = self.index.checked_add_signed(distance)?;
        (index < self.function.parameters.len()).then_some(Self { index, ..self })
    }

    fn find(self, name: &str) -> Option<usize> {
        self.function.position(name)
    }

    fn pointee(self) -> Option<&'a CType> {
        self.parameter().ty.pointee()
    }

    fn is_writable(self) -> bool {
        matches!(self.parameter().ty, CType::Pointer { constant: false, .. })
    }

    fn is_count(self) -> bool {
        let name = self.name();
        matches!(self.parameter().ty, CType::Number(..)) && (name == "count" || name.starts_with("num_"))
    }

    /// Room, the list, and a place for its length.
    fn is_listing(self) -> bool {
        let is_length = |next: Self| next.is_writable() && (next.name().starts_with("num_") || next.name() == "count");
        self.is_writable() && self.neighbour(-1).is_some_and(Self::is_count) && self.neighbour(1).is_some_and(is_length)
    }

    /// Room, bytes, and a place for their size, all asked for by something earlier.
    fn as_answer(self) -> Option<Role> {
        let (room, size) = (self.neighbour(-1)?, self.neighbour(1)?);
        let fits = self.is_writable()
            && self.pointee() == Some(&CType::Void)
            && room.name().ends_with("_size")
            && size.name().ends_with("_size_ret");
        let name = self.find("param_name").filter(|_| fits)?;
        Some(Role::Answer { name, room: room.index, size: size.index })
    }

    fn part(self) -> Option<Part> {
        Some(match (self.name(), self.parameter().ty.handle()) {
            (_, Some("cl_context")) => Part::Context,
            (_, Some("cl_command_queue")) => Part::Queue,
            (_, Some("cl_program")) => Part::Program,
            (_, Some("cl_kernel")) => Part::Kernel,
            ("buffer", _) => Part::Buffer,
            ("image", _) => Part::Image,
            ("src_buffer" | "src_image", _) => Part::Source,
            ("dst_buffer" | "dst_image", _) => Part::Destination,
            ("device_list" | "devices", _) => Part::Devices,
            ("event_wait_list" | "event_list", _) => Part::WaitList,
            ("options", _) => Part::BuildOptions,
            ("properties", _) => Part::Properties,
            ("flags" | "map_flags", _) => Part::Flags,
            ("offset", _) => Part::Offset,
            ("size", _) => Part::Size,
            ("region", _) => Part::Region,
            ("ptr", _) => Part::HostPointer,
            ("host_origin", _) => Part::HostOrigin,
            ("host_ptr", _) => Part::InitialData,
            ("row_pitch" | "input_row_pitch" | "host_row_pitch" | "image_row_pitch", _) => Part::RowPitch,
            ("slice_pitch" | "input_slice_pitch" | "host_slice_pitch" | "image_slice_pitch", _) => Part::SlicePitch,
            ("image_format", _) => Part::ImageFormat,
            ("image_desc", _) => Part::ImageDescription,
            ("image_width", _) => Part::Width,
            ("image_height", _) => Part::Height,
            ("image_depth", _) => Part::Depth,
            ("buffer_create_info", _) => Part::SubBufferRegion,
            ("pattern", _) => Part::Pattern,
            ("fill_color", _) => Part::FillColor,
            ("svm_pointers", _) => Part::Pointers,
            ("input_value", _) => Part::QueryInput,
            ("args", _) => Part::NativeArguments,
            ("mem_list", _) => Part::NativeBuffers,
            ("args_mem_loc", _) => Part::NativeBufferPlaces,
            _ => return None,
        })
    }

    /// Needs the roles.
    fn counted_by(self) -> Option<usize> {
        let list = match self.parameter().role {
            Role::Answer { room, .. } | Role::Listing { room, .. } => return Some(room),
            Role::Output { each, .. } => each?,
            _ => self.index,
        };
        let is_parallel =
            |count: &str| PARALLEL_LISTS.iter().any(|(name, lists)| *name == count && lists.contains(&self.name()));
        self.function.parameters.iter().position(|count| match count.role {
            Role::CountOf(counted) => counted == list || is_parallel(&count.name),
            _ => false,
        })
    }

    fn role(self) -> Role {
        let is_built_in = self.function.since.is_some() || self.function.extension.is_some();
        if let Some(role) = stated::role(&self.function.name, self.name()).filter(|_| is_built_in) {
            return role;
        }
        match &self.parameter().ty {
            CType::Handle(handle) => self.handle_role(handle),
            CType::Number(_, ty) => self.number_role(ty),
            CType::Callback(kind) => {
                let is_the_point = *kind == Callback::NativeKernel || self.function.name.contains("Callback");
                if is_the_point { Role::Required } else { Role::Callback }
            }
            CType::Pointer { to, .. } if **to == CType::Void => self.untyped_role(),
            CType::Pointer { to, .. } => self.list_role(to),
            CType::Void | CType::Char | CType::Struct(_) => Role::Required,
        }
    }

    /// Whether the call records into a command buffer, or enqueues one. The buffer then knows its queues.
    fn has_own_queues(self) -> bool {
        let name = &self.function.name;
        name.starts_with("clCommand") || name.starts_with("clEnqueueCommandBuffer")
    }

    fn handle_role(self, handle: &str) -> Role {
        match handle {
            "cl_platform_id" => Role::Given(Given::Platform),
            "cl_device_id" => Role::Given(Given::Device),
            "cl_context" => Role::Given(Given::Context),
            "cl_command_queue" if self.has_own_queues() => Role::Zero,
            "cl_command_queue" => Role::Given(Given::Queue),
            "cl_program" => Role::Given(Given::Program),
            _ => Role::Required,
        }
    }

    fn number_role(self, ty: &str) -> Role {
        let name = self.name();
        let next = self.neighbour(1);
        if next.is_some_and(|next| next.is_listing() || next.as_answer().is_some()) {
            return Role::Room;
        }
        if self.is_count() {
            return next
                .filter(|list| list.pointee().is_some())
                .map_or(Role::Required, |list| Role::CountOf(list.index));
        }
        if let Some(payload) = self.sized_payload() {
            return Role::SizeOf(payload);
        }
        match (name, ty) {
            ("work_dim", _) => self.find("global_work_size").map_or(Role::Required, Role::CountOf),
            ("size" | "cb", _) => self.extent(),
            (_, "cl_device_type") => Role::Fixed(CL_DEVICE_TYPE_ALL),
            (_, "cl_map_flags") => Role::Fixed(CL_MAP_READ_AND_WRITE),
            (_, "cl_buffer_create_type") => Role::Fixed(CL_BUFFER_CREATE_TYPE_REGION),
            _ if name.starts_with("blocking") => Role::Fixed(CL_TRUE),
            _ if ["offset", "pitch", "flags", "properties", "alignment"].iter().any(|end| name.ends_with(end)) => {
                Role::Zero
            }
            _ => Role::Required,
        }
    }

    /// The payload beside it whose size this is: `pattern_size` for `pattern`, `arg_size` for `arg_value`.
    fn sized_payload(self) -> Option<usize> {
        let name = self.name();
        let stem = name.strip_suffix("_size").or_else(|| name.strip_prefix("cb_"));
        let describes = |payload: &Self| match stem {
            Some(stem) => payload.name().strip_prefix(stem).is_some_and(|rest| ["", "_value", "_ptr"].contains(&rest)),
            None => name == "length",
        };
        let beside = [-1, 1].into_iter().filter_map(|distance| self.neighbour(distance));
        beside.filter(|payload| payload.pointee() == Some(&CType::Void)).find(describes).map(|payload| payload.index)
    }

    fn extent(self) -> Role {
        let mut data: Vec<Self> = self.all().filter(|other| other.is_memory()).collect();
        // A copy moves all of its source.
        data.sort_by_key(|memory| memory.is_writable());
        let data: Vec<usize> = data.iter().map(|memory| memory.index).collect();
        let objects: Vec<_> = self.memory_objects().map(|object| (object.index, object.companion("offset"))).collect();
        if data.is_empty() && objects.is_empty() { Role::Required } else { Role::Extent { data, objects } }
    }

    fn region(self) -> Role {
        let is_image = |object: &Self| object.name().contains("image");
        let of_images = self.memory_objects().any(|object| is_image(&object));
        let objects = self.memory_objects().filter(|object| is_image(object) == of_images);
        let objects = objects.filter_map(|object| Some((object.index, object.companion("origin")?))).collect();
        Role::Region { objects, of_images }
    }

    fn memory_objects(self) -> impl Iterator<Item = Self> {
        self.all().filter(|other| other.parameter().ty.handle() == Some("cl_mem"))
    }

    /// The offset or origin of this memory object: `src_offset` for `src_buffer`, `offset` for `buffer`.
    fn companion(self, kind: &str) -> Option<usize> {
        let side = self.name().split('_').next()?;
        self.find(&format!("{side}_{kind}")).or_else(|| self.find(kind))
    }

    fn is_memory(self) -> bool {
        self.pointee() == Some(&CType::Void) && ["ptr", "pointer"].iter().any(|end| self.name().ends_with(end))
    }

    fn untyped_role(self) -> Role {
        if let Some(answer) = self.as_answer() {
            return answer;
        }
        match self.name() {
            "user_data" => Role::UserData,
            "host_ptr" => Role::Memory { optional: true },
            "input_value" => Role::Payload { optional: true },
            "arg_value" if self.find("arg_size").is_some() => Role::KernelArgument,
            "arg_value" => Role::Memory { optional: false },
            name if name.starts_with("pfn_") => Role::Zero,
            _ if self.is_memory() || self.is_writable() => Role::Memory { optional: false },
            _ => Role::Payload { optional: false },
        }
    }

    fn list_role(self, element: &CType) -> Role {
        let name = self.name();
        if self.is_listing() {
            return Role::Listing { room: self.index - 1, length: self.index + 1 };
        }
        let is_counted = self.neighbour(-1).is_some_and(Self::is_count);
        let is_input = !self.is_writable()
            || is_counted
            || matches!(element, CType::Pointer { constant: true, .. })
            || name == "properties"
            || name.ends_with("_props");
        match (name, element.handle()) {
            ("errcode_ret", _) => Role::ErrorCode,
            _ if !is_input => self.output_role(),
            (_, Some("cl_device_id")) if self.function.parameters.iter().any(has_devices) => Role::DeviceList,
            (_, Some("cl_device_id")) => Role::GivenList(Given::Device),
            (_, Some("cl_command_queue")) if self.has_own_queues() => Role::Zero,
            (_, Some("cl_command_queue")) => Role::GivenList(Given::Queue),
            ("lengths", _) => self.find("strings").or(self.find("binaries")).map_or(Role::Required, Role::LengthsOf),
            ("region", _) => self.region(),
            ("options" | "global_work_offset" | "local_work_size" | "sema_payload_list", _) => Role::Zero,
            _ if name.ends_with("wait_list") => Role::Zero,
            _ if name.ends_with("origin") => Role::Origin,
            _ if name.ends_with("properties") || name.ends_with("_props") => Role::Properties,
            _ => Role::Required,
        }
    }

    fn output_role(self) -> Role {
        let name = self.name();
        let optional = ["event", "sync_point", "mutable_handle", "binary_status", "old_properties"].contains(&name)
            || name.ends_with("_ret")
            || self.neighbour(-1).is_some_and(Self::is_listing);
        let each = match name {
            "binary_status" => self.find("device_list"),
            "suggested_local_work_size" => self.find("global_work_size"),
            _ => name
                .strip_suffix("_ret")
                .and_then(|list| self.all().find(|other| other.name() == list))
                .and_then(|list| list.neighbour(-1).is_some_and(Self::is_count).then_some(list.index)),
        };
        Role::Output { mandatory: !optional, each }
    }
}

fn has_devices(parameter: &Parameter) -> bool {
    matches!(parameter.ty.handle(), Some("cl_context" | "cl_program"))
}
