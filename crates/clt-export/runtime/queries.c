struct byte_span {
    unsigned char *data;
    size_t size;
};

/* What a query's answer must look like. A `count` of 0 stands for any number of entries. */
struct answer_form {
    int line;
    size_t entry, count;
    int is_text;
};

#define ARRAY_OF(type, count) ((struct answer_form){__LINE__, sizeof(type), count, 0})

#define TEXT ((struct answer_form){__LINE__, 1, 0, 1})

static size_t answer_size(struct answer_form form, size_t size) {
    if (size > 1 << 28 || size % form.entry != 0 || (form.count > 0 && size != form.count * form.entry))
        conclude(FAILED, "line %d: an answer's size, %zu, does not fit its type", form.line, size);
    return size;
}

static int is_poison(const void *data, size_t size) {
    while (size > 0 && ((const unsigned char *)data)[size - 1] == POISON)
        size--;
    return size == 0;
}

static struct byte_span checked_answer(struct answer_form form, void *data, size_t room, size_t size) {
    if (size > room)
        conclude(FAILED, "line %d: success, though the answer has %zu bytes and the room %zu", form.line, size, room);
    if (form.is_text && size > 0 && !memchr(data, 0, size))
        conclude(FAILED, "line %d: the text does not end in a NUL", form.line);
    for (size_t at = 0; form.entry > 1 && at < size; at += form.entry)
        if (is_poison((char *)data + at, form.entry))
            conclude(FAILED, "line %d: the answer, or a part of it, was never written", form.line);
    return (struct byte_span){data, size};
}

/* For an answer whose size the driver was not asked to tell. */
static struct byte_span written_part(void *data, size_t room, size_t entry) {
    size_t size = entry > 1 ? 0 : room;
    while (size < room && !is_poison((char *)data + size, entry))
        size += entry;
    return (struct byte_span){data, size};
}

#define NOT_OVERRUN(data, room) CHECK(is_poison((char *)data + room, 64))

/* Asks for the size of an answer, and then for the answer. */
#define ASK(form, getter, ...) ({ \
    size_t room_ = UNWRITTEN(size_t), size_ = UNWRITTEN(size_t); \
    CALL(getter(__VA_ARGS__, 0, NULL, &room_)); \
    void *answer_ = poisoned(answer_size(form, room_)); \
    if (room_ > 0) \
        CALL(getter(__VA_ARGS__, room_, answer_, &size_)); \
    NOT_OVERRUN(answer_, room_); \
    checked_answer(form, answer_, room_, room_ > 0 ? answer_size(form, size_) : 0); \
})

#define INFO(type, ...) (*(type *)ASK(ARRAY_OF(type, 1), __VA_ARGS__).data)

static const char *as_text(struct byte_span text) {
    return text.size > 0 ? (const char *)text.data : "";
}

#define TEXT_INFO(...) as_text(ASK(TEXT, __VA_ARGS__))

static struct byte_span part_of(struct byte_span whole, exact start, exact end) {
    CHECK(0 <= start && start <= end && end <= whole.size);
    return (struct byte_span){whole.data + start, end - start};
}

/* Set where the test reads memory that started as poison, and expects none. */
static int refuses_poison;

/* Narrower entries hold the bytes of poison by chance too often. */
static struct byte_span entry_of(struct byte_span whole, exact index, size_t size) {
    struct byte_span entry = part_of(whole, index * size, (index + 1) * size);
    if (refuses_poison && size >= 4 && is_poison(entry.data, size))
        conclude(FAILED, "element %lld was never written", (long long)index);
    return entry;
}

#define ENTRY(type, list, index) (*(type *)entry_of(list, index, sizeof(type)).data)

#define FIELD(type, record, offset) \
    ({ type field_; memcpy(&field_, part_of(record, offset, offset + sizeof field_).data, sizeof field_); field_; })

static const char *text_in(struct byte_span characters) {
    return strndup((const char *)characters.data, characters.size);
}

/* A list of byte_span: the binary for each device. */
static struct byte_span binaries_of(cl_program built) {
    struct byte_span sizes = ASK(ARRAY_OF(size_t, 0), clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES);
    size_t count = sizes.size / sizeof(size_t), size = UNWRITTEN(size_t);
    struct byte_span *binaries = poisoned(count * sizeof *binaries);
    unsigned char **pointers = poisoned(count * sizeof *pointers);
    for (size_t n = 0; n < count; n++) {
        binaries[n].size = answer_size(TEXT, ENTRY(size_t, sizes, n));
        binaries[n].data = pointers[n] = poisoned(binaries[n].size);
    }
    CALL(clGetProgramInfo(built, CL_PROGRAM_BINARIES, 0, NULL, &size));
    CHECK(size == count * sizeof *pointers);
    CALL(clGetProgramInfo(built, CL_PROGRAM_BINARIES, size, pointers, &size));
    CHECK(size == count * sizeof *pointers);
    for (size_t n = 0; n < count; n++)
        NOT_OVERRUN(binaries[n].data, binaries[n].size);
    return (struct byte_span){(void *)binaries, count * sizeof *binaries};
}

static void *pointers_of(struct byte_span binaries) {
    unsigned char **pointers = poisoned(binaries.size);
    for (size_t n = 0; n < binaries.size / sizeof binaries; n++)
        pointers[n] = ENTRY(struct byte_span, binaries, n).data;
    return pointers;
}

static size_t *lengths_of(struct byte_span binaries) {
    size_t *lengths = poisoned(binaries.size);
    for (size_t n = 0; n < binaries.size / sizeof binaries; n++)
        lengths[n] = ENTRY(struct byte_span, binaries, n).size;
    return lengths;
}

/* The device under test if it is in the list, else the list's first. */
static cl_device_id device_among(const cl_device_id *devices, size_t count) {
    for (size_t n = 0; n < count; n++)
        if (devices[n] == device)
            return device;
    return count > 0 ? devices[0] : device;
}

/* A list of const char *. */
static struct byte_span lines_of(const char *text) {
    const char **lines = poisoned((strlen(text) + 1) * sizeof *lines);
    size_t count = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        lines[count++] = strndup(text, length - (length > 0 && text[length] && text[length - 1] == '\r'));
        text += length + (text[length] != 0);
    }
    return (struct byte_span){(void *)lines, count * sizeof *lines};
}

__attribute__((format(printf, 1, 2))) static const char *formatted(const char *format, ...) {
    char *text;
    va_list values;
    va_start(values, format);
    CHECK(vasprintf(&text, format, values) >= 0);
    va_end(values);
    return text;
}

static int text_matches(const char *text, const char *pattern) {
    regex_t compiled;
    CHECK(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    int found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static exact as_exact(exact number) {
    return number;
}

static exact exact_min(exact left, exact right) {
    return left < right ? left : right;
}

static exact exact_max(exact left, exact right) {
    return left > right ? left : right;
}

/* The first X.Y in a text such as "OpenCL C 1.2". */
static double version_in(const char *text) {
    int major = 1, minor = 0;
    sscanf(text, "%*[^0-9]%d.%d", &major, &minor);
    return (major * 10 + minor) / 10.0;
}

static double opencl_version(void) {
    return version_in(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_VERSION));
}

static double opencl_c_version(void) {
    double stated = version_in(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_VERSION));
    return fmin(fmin(stated, opencl_version()), version_in(TEXT_INFO(clGetPlatformInfo, platform, CL_PLATFORM_VERSION)));
}

static int has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || at[-1] == ' ') && (at[strlen(word)] == 0 || at[strlen(word)] == ' '))
            return 1;
    return 0;
}

static int has_extension(const char *name) {
    return has_word(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS), name) ||
           has_word(TEXT_INFO(clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS), name);
}

static int has_long(void) {
    return strcmp(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") ||
           has_extension("cles_khr_int64");
}

static const char *intermediate_languages(void) {
    int has_any = opencl_version() >= 2.1 || has_extension("cl_khr_il_program");
    return has_any ? TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION) : "";
}

static int has_feature(const char *name) {
    struct byte_span features = ASK(ARRAY_OF(cl_name_version, 0), clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES);
    for (size_t n = 0; n < features.size / sizeof(cl_name_version); n++)
        if (!strcmp(ENTRY(cl_name_version, features, n).name, name))
            return 1;
    return 0;
}

static int has_opencl_c(unsigned major, unsigned minor) {
    double wanted = (major * 10 + minor) / 10.0;
    double stated = version_in(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_VERSION));
    if (major == 1 && wanted <= stated)
        return 1;
    if (opencl_version() < 3.0)
        return wanted == stated;
    struct byte_span all = ASK(ARRAY_OF(cl_name_version, 0), clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS);
    for (size_t n = 0; n < all.size / sizeof(cl_name_version); n++)
        if (ENTRY(cl_name_version, all, n).version >> 12 == (major << 10 | minor))
            return 1;
    return 0;
}

static int has_image_format(cl_mem_flags access, cl_mem_object_type type, cl_channel_order order, cl_channel_type data) {
    cl_uint count = 0;
    CALL(clGetSupportedImageFormats(context, access, type, 0, NULL, &count));
    cl_image_format *formats = poisoned(count * sizeof *formats);
    if (count > 0)
        CALL(clGetSupportedImageFormats(context, access, type, count, formats, NULL));
    for (cl_uint n = 0; n < count; n++)
        if (formats[n].image_channel_order == order && formats[n].image_channel_data_type == data)
            return 1;
    return 0;
}

static void *extension_function(const char *name) {
    void *address = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!address)
        conclude(FAILED, "the driver has no function %s", name);
    return address;
}
