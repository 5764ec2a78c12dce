//! What a call does, and what each of its parameters is for.

/// What a successful call does to the objects that a case holds. An `event` output is always created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// The returned handle, or those of its output list, must be released.
    Creates,
    /// Commands that wait for it do so until a call completes it.
    CreatesUserEvent,
    CompletesUserEvent,
    Builds,
    /// Builds a new program. A call that fails may still give one, for its log.
    Links,
    Retains,
    Releases,
    /// Returns a pointer into its buffer or image.
    Maps,
    Unmaps,
    /// Opens SVM to the host, at the address that it has.
    MapsSvm,
    UnmapsSvm,
    AllocatesSvm,
    /// Returns memory that the host may be unable to touch.
    Allocates,
    /// Frees either kind of allocation, unless it is given a callback to do that.
    FreesSvm,
    /// Runs a kernel, or records it to be run.
    Launches,
    /// Writes what its buffer or image holds to its [`Part::HostPointer`].
    Reads,
}

impl Effect {
    /// Whether the handles that a successful call gives must be released.
    pub fn creates(self) -> bool {
        matches!(self, Self::Creates | Self::CreatesUserEvent | Self::Links)
    }

    /// Whether a handle that a failed call gives must be released too.
    pub fn creates_despite_failure(self) -> bool {
        self == Self::Links
    }
}

/// The part that a parameter plays in its call, by which code finds it without knowing its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Context,
    Queue,
    Program,
    Kernel,
    Devices,
    /// The events that the call, or its command, waits for.
    WaitList,
    BuildOptions,
    Properties,
    /// Of the memory that is made, or of a mapping.
    Flags,
    /// The one buffer that the call works on; a sub-buffer's parent.
    Buffer,
    /// The one image that the call works on.
    Image,
    /// The two memory objects of a copy.
    Source,
    Destination,
    Offset,
    Size,
    Region,
    /// The host's side of a transfer, or the allocation that a call is about.
    HostPointer,
    HostOrigin,
    /// The host memory that a new buffer or image starts from.
    InitialData,
    /// The pitches of the host's memory, or of a mapping.
    RowPitch,
    SlicePitch,
    ImageFormat,
    ImageDescription,
    /// The dimensions of a new image that has no description.
    Width,
    Height,
    Depth,
    /// A `cl_buffer_region`.
    SubBufferRegion,
    Pattern,
    FillColor,
    /// A list of allocations.
    Pointers,
    /// What a query is given beside its name.
    QueryInput,
    /// A native kernel's block of arguments, its buffers, and where in the block each one's address goes.
    NativeArguments,
    NativeBuffers,
    NativeBufferPlaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Platform,
    Device,
    Context,
    Queue,
    Program,
}

/// What decides a parameter's value when a call leaves it out. Numbers index the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Has no obvious value.
    Required,
    /// Zero or NULL.
    Zero,
    /// This number: `blocking_*`, `device_type`, `map_flags`, `buffer_create_type`.
    Fixed(u64),
    Given(Given),
    /// A list that defaults to just the given object, such as a command buffer's `queues`.
    GivenList(Given),
    /// The devices of the call's context or program.
    DeviceList,
    /// The number of entries of that list; `work_dim` too.
    CountOf(usize),
    /// The size in bytes of that payload.
    SizeOf(usize),
    /// A list with the size of each text or binary in that list.
    LengthsOf(usize),
    /// Bytes to create, move, fill or map: the size of the first of `data` that is given and has one, else the least
    /// that remains of `objects`, each a memory parameter with its offset parameter.
    Extent {
        data: Vec<usize>,
        objects: Vec<(usize, Option<usize>)>,
    },
    /// Three numbers: the least that remains of `objects`, each a memory parameter with its origin parameter.
    /// They count pixels if those are images, and else bytes.
    Region {
        objects: Vec<(usize, usize)>,
        of_images: bool,
    },
    /// Three numbers, all zero.
    Origin,
    /// A list that ends in zero; NULL.
    Properties,
    /// Host or SVM memory that the call reads or writes; NULL if `optional`.
    Memory {
        optional: bool,
    },
    /// Bytes whose type varies: `pattern`, `spec_value`, `il`, `args`; NULL if `optional`.
    Payload {
        optional: bool,
    },
    /// `clSetKernelArg`'s `arg_value`.
    KernelArgument,
    /// NULL. A callback that the call cannot do without is `Required`.
    Callback,
    UserData,
    ErrorCode,
    /// One value, or one for each entry of the list `each`, that `&name` may bind.
    Output {
        mandatory: bool,
        each: Option<usize>,
    },
    /// The list that `clGetDeviceIDs` and its like give, with the parameters for its room and its length.
    Listing {
        room: usize,
        length: usize,
    },
    /// The answer of a `clGet*Info`, with the parameters for the query's name, its room and its size.
    Answer {
        name: usize,
        room: usize,
        size: usize,
    },
    /// The `room` of a listing or an answer. Their `length` and `size` are outputs.
    Room,
}

impl Given {
    /// Its name in a spec.
    pub fn name(self) -> &'static str {
        match self {
            Self::Platform => "platform",
            Self::Device => "device",
            Self::Context => "context",
            Self::Queue => "queue",
            Self::Program => "program",
        }
    }
}
