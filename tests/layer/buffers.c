/* Buffers and their transfers. */
#include "layer.h"

const size_t *replace_axis(size_t copy[3], const size_t *triple, int axis, size_t value) {
    if (!triple)
        return NULL;
    memcpy(copy, triple, 3 * sizeof *copy);
    copy[axis] = value;
    return copy;
}

HOOK(cl_mem, clCreateBuffer, cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error) {
    cl_int mishap = mishap_on_buffer(size);
    if (mishap != CL_SUCCESS)
        return refuse(error, mishap);
    if (FAULT("runtime.use-host-pointer-copies", "CL_MEM_USE_HOST_PTR acts as CL_MEM_COPY_HOST_PTR") &&
        (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) == CL_MEM_USE_HOST_PTR)
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    if (FAULT("runtime.allocate-and-copy-does-not-copy", "CL_MEM_ALLOC_HOST_PTR cancels CL_MEM_COPY_HOST_PTR") &&
        (flags & CL_MEM_ALLOC_HOST_PTR) && (flags & CL_MEM_COPY_HOST_PTR) && host) {
        flags ^= CL_MEM_COPY_HOST_PTR;
        host = NULL;
    }
    if (FAULT("runtime.host-read-only-ignored", "clCreateBuffer ignores CL_MEM_HOST_READ_ONLY"))
        flags &= ~(cl_mem_flags)CL_MEM_HOST_READ_ONLY;
    return CREATE(clCreateBuffer, context, flags, size, host);
}

HOOK(cl_mem, clCreateBufferWithProperties, cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
     size_t size, void *host, cl_int *error) {
    if (FAULT("runtime.buffer-properties-ignored", "clCreateBufferWithProperties ignores its list"))
        properties = NULL;
    return CREATE(clCreateBufferWithProperties, context, properties, flags, size, host);
}

HOOK(cl_mem, clCreateSubBuffer, cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *info,
     cl_int *error) {
    cl_buffer_region region;
    if (FAULT("runtime.sub-buffer-origin-ignored", "a sub-buffer starts at 0") && info) {
        region = (cl_buffer_region){0, ((const cl_buffer_region *)info)->size};
        info = &region;
    }
    if (FAULT("runtime.sub-buffer-flags-ignored", "a sub-buffer always has its parent's flags"))
        flags = 0;
    return CREATE(clCreateSubBuffer, buffer, flags, type, info);
}

HOOK(cl_int, clEnqueueReadBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
     void *host, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("read", clEnqueueReadBuffer);
    if (FAULT("runtime.read-offset-rounded", "clEnqueueReadBuffer rounds its offset down to a multiple of 16"))
        offset &= ~(size_t)15;
    return CALL(clEnqueueReadBuffer, queue, buffer, blocking, offset, size, host, EVENTS);
}

HOOK(cl_int, clEnqueueWriteBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
     const void *host, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("write", clEnqueueWriteBuffer);
    if (FAULT("runtime.async-write-offset-ignored", "a non-blocking clEnqueueWriteBuffer writes at 0") && !blocking)
        offset = 0;
    return CALL(clEnqueueWriteBuffer, queue, buffer, blocking, offset, size, host, EVENTS);
}

HOOK(cl_int, clEnqueueCopyBuffer, cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
     size_t size, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("copy", clEnqueueCopyBuffer);
    if (FAULT("runtime.copy-offsets-shared", "clEnqueueCopyBuffer takes a src_offset for a non-zero dst_offset") &&
        from_offset && to_offset && from != to)
        to_offset = from_offset;
    if (FAULT("runtime.copy-drops-odd-bytes", "clEnqueueCopyBuffer copies only whole 4-byte words") && size > 4)
        size &= ~(size_t)3;
    return CALL(clEnqueueCopyBuffer, queue, from, to, from_offset, to_offset, size, EVENTS);
}

HOOK(cl_int, clEnqueueFillBuffer, cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
     size_t offset, size_t size, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("fill", clEnqueueFillBuffer);
    if (FAULT("runtime.fill-halves-long-pattern", "clEnqueueFillBuffer uses half of a 128-byte pattern") &&
        pattern_size == 128)
        pattern_size = 64;
    if (FAULT("runtime.fill-offset-ignored", "clEnqueueFillBuffer with a 2-byte pattern fills from 0") &&
        pattern_size == 2)
        offset = 0;
    return CALL(clEnqueueFillBuffer, queue, buffer, pattern, pattern_size, offset, size, EVENTS);
}

#define RECTANGLES                                                                                         \
    const size_t *origin, const size_t *other_origin, const size_t *region, size_t row, size_t slice,      \
        size_t other_row, size_t other_slice

HOOK(cl_int, clEnqueueReadBufferRect, cl_command_queue queue, cl_mem buffer, cl_bool blocking, RECTANGLES, void *host,
     EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("read-rect", clEnqueueReadBufferRect);
    if (FAULT("runtime.read-rect-host-slice-ignored", "clEnqueueReadBufferRect ignores host_slice_pitch"))
        other_slice = 0;
    bool is_flat = FAULT("runtime.read-rect-host-z-ignored", "clEnqueueReadBufferRect ignores host_origin[2]");
    return CALL(clEnqueueReadBufferRect, queue, buffer, blocking, origin,
                is_flat ? WITH(other_origin, 2, 0) : other_origin, region, row, slice, other_row, other_slice, host,
                EVENTS);
}

HOOK(cl_int, clEnqueueWriteBufferRect, cl_command_queue queue, cl_mem buffer, cl_bool blocking, RECTANGLES,
     const void *host, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("write-rect", clEnqueueWriteBufferRect);
    if (FAULT("runtime.write-rect-slice-ignored", "clEnqueueWriteBufferRect ignores buffer_slice_pitch"))
        slice = 0;
    bool is_left = FAULT("runtime.write-rect-host-x-ignored", "clEnqueueWriteBufferRect ignores host_origin[0]");
    return CALL(clEnqueueWriteBufferRect, queue, buffer, blocking, origin,
                is_left ? WITH(other_origin, 0, 0) : other_origin, region, row, slice, other_row, other_slice, host,
                EVENTS);
}

HOOK(cl_int, clEnqueueCopyBufferRect, cl_command_queue queue, cl_mem from, cl_mem to, RECTANGLES, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("copy-rect", clEnqueueCopyBufferRect);
    if (FAULT("runtime.copy-rect-slice-ignored", "clEnqueueCopyBufferRect ignores dst_slice_pitch") && from != to)
        other_slice = 0;
    bool is_flat = FAULT("runtime.copy-rect-one-slice", "clEnqueueCopyBufferRect copies only the first slice") &&
                   region && region[2];
    return CALL(clEnqueueCopyBufferRect, queue, from, to, origin, other_origin, is_flat ? WITH(region, 2, 1) : region,
                row, slice, other_row, other_slice, EVENTS);
}

HOOK(void *, clEnqueueMapBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
     size_t offset, size_t size, EVENT_PARAMETERS, cl_int *error) {
    WAIT_LIST_FAULT("map", clEnqueueMapBuffer);
    if (FAULT("runtime.invalidating-map-offset-ignored", "a map with CL_MAP_WRITE_INVALIDATE_REGION starts at 0") &&
        flags == CL_MAP_WRITE_INVALIDATE_REGION)
        offset = 0;
    if (FAULT("runtime.blocking-map-does-not-block", "clEnqueueMapBuffer never blocks"))
        blocking = CL_FALSE;
    return CREATE(clEnqueueMapBuffer, queue, buffer, blocking, flags, offset, size, EVENTS);
}

HOOK(cl_int, clEnqueueUnmapMemObject, cl_command_queue queue, cl_mem memory, void *mapped, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("unmap", clEnqueueUnmapMemObject);
    return CALL(clEnqueueUnmapMemObject, queue, memory, mapped, EVENTS);
}

HOOK(cl_int, clEnqueueMigrateMemObjects, cl_command_queue queue, cl_uint count, const cl_mem *list,
     cl_mem_migration_flags flags, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("migrate", clEnqueueMigrateMemObjects);
    if (FAULT("runtime.migrate-flags-unchecked", "clEnqueueMigrateMemObjects accepts any flags"))
        flags &= CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    return CALL(clEnqueueMigrateMemObjects, queue, count, list, flags, EVENTS);
}
