/* Images and their transfers. */
#include "layer.h"

HOOK(cl_mem, clCreateImage, cl_context context, cl_mem_flags flags, const cl_image_format *format,
     const cl_image_desc *description, void *host, cl_int *error) {
    if (!format || !description)
        return CREATE(clCreateImage, context, flags, format, description, host);
    cl_image_format pixel = *format;
    cl_image_desc shape = *description;
    if (FAULT("runtime.image-row-pitch-ignored", "clCreateImage ignores a 2D image's row pitch") && host &&
        shape.image_type == CL_MEM_OBJECT_IMAGE2D)
        shape.image_row_pitch = 0;
    if (FAULT("runtime.image-slice-pitch-ignored", "clCreateImage ignores image_slice_pitch") && host)
        shape.image_slice_pitch = 0;
    if (FAULT("runtime.bgra-is-rgba", "clCreateImage takes CL_BGRA for CL_RGBA") &&
        pixel.image_channel_order == CL_BGRA)
        pixel.image_channel_order = CL_RGBA;
    return CREATE(clCreateImage, context, flags, &pixel, &shape, host);
}

HOOK(cl_mem, clCreateImage2D, cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
     size_t height, size_t row, void *host, cl_int *error) {
    if (FAULT("runtime.image2d-row-pitch-ignored", "clCreateImage2D ignores its row pitch") && host)
        row = 0;
    return CREATE(clCreateImage2D, context, flags, format, width, height, row, host);
}

HOOK(cl_int, clGetSupportedImageFormats, cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
     cl_image_format *formats, cl_uint *count) {
    cl_uint total = count ? *count : 0;
    cl_int status = CALL(clGetSupportedImageFormats, context, flags, type, room, formats, &total);
    if (FAULT("runtime.mandatory-format-missing", "CL_BGRA is missing from the supported formats") &&
        status == CL_SUCCESS && formats)
        for (cl_uint index = 0; index < room && index < total; index++)
            if (formats[index].image_channel_order == CL_BGRA)
                formats[index].image_channel_order = CL_RGBA;
    if (count)
        *count = total;
    return status;
}

HOOK(cl_int, clEnqueueReadImage, cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
     const size_t *region, size_t row, size_t slice, void *host, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("read-image", clEnqueueReadImage);
    if (FAULT("runtime.read-image-row-pitch-ignored", "clEnqueueReadImage ignores row_pitch"))
        row = 0;
    bool is_flat = FAULT("runtime.read-image-z-ignored", "clEnqueueReadImage ignores origin[2]");
    return CALL(clEnqueueReadImage, queue, image, blocking, is_flat ? WITH(origin, 2, 0) : origin, region, row, slice,
                host, EVENTS);
}

HOOK(cl_int, clEnqueueWriteImage, cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
     const size_t *region, size_t row, size_t slice, const void *host, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("write-image", clEnqueueWriteImage);
    if (FAULT("runtime.write-image-slice-pitch-ignored", "clEnqueueWriteImage ignores input_slice_pitch"))
        slice = 0;
    return CALL(clEnqueueWriteImage, queue, image, blocking, origin, region, row, slice, host, EVENTS);
}

HOOK(cl_int, clEnqueueCopyImage, cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
     const size_t *to_origin, const size_t *region, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("copy-image", clEnqueueCopyImage);
    bool is_flat = FAULT("runtime.copy-image-z-ignored", "clEnqueueCopyImage ignores dst_origin[2]");
    return CALL(clEnqueueCopyImage, queue, from, to, from_origin, is_flat ? WITH(to_origin, 2, 0) : to_origin, region,
                EVENTS);
}

HOOK(cl_int, clEnqueueCopyImageToBuffer, cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
     const size_t *region, size_t offset, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("image-to-buffer", clEnqueueCopyImageToBuffer);
    if (FAULT("runtime.image-to-buffer-offset-ignored", "clEnqueueCopyImageToBuffer ignores dst_offset"))
        offset = 0;
    return CALL(clEnqueueCopyImageToBuffer, queue, image, buffer, origin, region, offset, EVENTS);
}

HOOK(cl_int, clEnqueueCopyBufferToImage, cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
     const size_t *origin, const size_t *region, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("buffer-to-image", clEnqueueCopyBufferToImage);
    if (FAULT("runtime.buffer-to-image-offset-ignored", "clEnqueueCopyBufferToImage ignores src_offset"))
        offset = 0;
    return CALL(clEnqueueCopyBufferToImage, queue, buffer, image, offset, origin, region, EVENTS);
}

HOOK(cl_int, clEnqueueFillImage, cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin,
     const size_t *region, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("fill-image", clEnqueueFillImage);
    cl_uint channels[4] = {0};
    if (FAULT("runtime.fill-image-alpha-lost", "clEnqueueFillImage fills alpha with 0") && colour)
        colour = memcpy(channels, colour, 3 * sizeof *channels);
    bool is_top = FAULT("runtime.fill-image-y-ignored", "clEnqueueFillImage ignores origin[1]");
    return CALL(clEnqueueFillImage, queue, image, colour, is_top ? WITH(origin, 1, 0) : origin, region, EVENTS);
}

HOOK(void *, clEnqueueMapImage, cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
     const size_t *origin, const size_t *region, size_t *row, size_t *slice, EVENT_PARAMETERS, cl_int *error) {
    WAIT_LIST_FAULT("map-image", clEnqueueMapImage);
    bool is_left = FAULT("runtime.map-image-x-ignored", "clEnqueueMapImage ignores origin[0]");
    void *mapped = CREATE(clEnqueueMapImage, queue, image, blocking, flags, is_left ? WITH(origin, 0, 0) : origin,
                          region, row, slice, EVENTS);
    if (FAULT("runtime.map-image-slice-pitch-zero", "clEnqueueMapImage reports a slice pitch of 0") && slice)
        *slice = 0;
    return mapped;
}
