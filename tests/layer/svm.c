/* Shared virtual memory. */
#include "layer.h"

HOOK(void *, clSVMAlloc, cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    if (FAULT("runtime.svm-alignment-unchecked", "clSVMAlloc accepts an alignment that is no power of two") &&
        (alignment & (alignment - 1)))
        alignment = 0;
    return real.clSVMAlloc(context, flags, size, alignment);
}

HOOK(cl_int, clEnqueueSVMMemcpy, cl_command_queue queue, cl_bool blocking, void *to, const void *from, size_t size,
     EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("svm-copy", clEnqueueSVMMemcpy);
    if (FAULT("runtime.svm-copy-drops-odd-bytes", "clEnqueueSVMMemcpy copies only whole 8-byte words") && size > 8)
        size &= ~(size_t)7;
    return CALL(clEnqueueSVMMemcpy, queue, blocking, to, from, size, EVENTS);
}

HOOK(cl_int, clEnqueueSVMMemFill, cl_command_queue queue, void *to, const void *pattern, size_t pattern_size,
     size_t size, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("svm-fill", clEnqueueSVMMemFill);
    if (FAULT("runtime.svm-fill-halves-pattern", "clEnqueueSVMMemFill uses half of a 32-byte pattern") &&
        pattern_size == 32)
        pattern_size = 16;
    return CALL(clEnqueueSVMMemFill, queue, to, pattern, pattern_size, size, EVENTS);
}

HOOK(cl_int, clEnqueueSVMMap, cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer, size_t size,
     EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("svm-map", clEnqueueSVMMap);
    return CALL(clEnqueueSVMMap, queue, blocking, flags, pointer, size, EVENTS);
}

HOOK(cl_int, clEnqueueSVMFree, cl_command_queue queue, cl_uint count, void **pointers,
     void (*notify)(cl_command_queue, cl_uint, void **, void *), void *data, EVENT_PARAMETERS) {
    if (FAULT("runtime.svm-free-callback-dropped", "clEnqueueSVMFree never calls its callback") && notify)
        return skip_command(queue, EVENTS);
    return CALL(clEnqueueSVMFree, queue, count, pointers, notify, data, EVENTS);
}
