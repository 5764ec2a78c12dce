/* Events, and the order of commands. */
#include "layer.h"

/* Only an event that still holds the command back is dropped, so that the errors for bad lists stay right. */
void drop_last_wait(cl_uint *count, const cl_event **list) {
    cl_int status = CL_COMPLETE;
    if (*count && *list)
        real.clGetEventInfo((*list)[*count - 1], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    if (status > CL_COMPLETE && --*count == 0)
        *list = NULL;
}

cl_int skip_command(cl_command_queue queue, EVENT_PARAMETERS) {
    return real.clEnqueueMarkerWithWaitList(queue, EVENTS);
}

HOOK(cl_int, clEnqueueMarkerWithWaitList, cl_command_queue queue, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("marker", clEnqueueMarkerWithWaitList);
    return CALL(clEnqueueMarkerWithWaitList, queue, EVENTS);
}

HOOK(cl_int, clEnqueueBarrierWithWaitList, cl_command_queue queue, EVENT_PARAMETERS) {
    WAIT_LIST_FAULT("barrier", clEnqueueBarrierWithWaitList);
    if (FAULT("runtime.barrier-is-a-marker", "clEnqueueBarrierWithWaitList enqueues a marker"))
        return skip_command(queue, EVENTS);
    return CALL(clEnqueueBarrierWithWaitList, queue, EVENTS);
}

HOOK(cl_int, clWaitForEvents, cl_uint count, const cl_event *list) {
    if (FAULT("runtime.wait-for-first-only", "clWaitForEvents waits only for its first event") && count > 1)
        count = 1;
    return CALL(clWaitForEvents, count, list);
}

HOOK(cl_int, clFinish, cl_command_queue queue) {
    if (FAULT("runtime.finish-only-flushes", "clFinish does not wait"))
        return real.clFlush(queue);
    return CALL(clFinish, queue);
}

HOOK(cl_int, clSetUserEventStatus, cl_event event, cl_int status) {
    if (FAULT("runtime.user-error-completes", "a user event set to an error completes instead") && status < 0)
        status = CL_COMPLETE;
    return CALL(clSetUserEventStatus, event, status);
}

HOOK(cl_int, clSetEventCallback, cl_event event, cl_int when, void (*notify)(cl_event, cl_int, void *), void *data) {
    if (!event || !notify)
        return CALL(clSetEventCallback, event, when, notify, data);
    if (FAULT("runtime.submitted-callback-dropped", "a CL_SUBMITTED callback never comes") && when == CL_SUBMITTED)
        return CL_SUCCESS;
    if (FAULT("runtime.running-callback-dropped", "a CL_RUNNING callback never comes") && when == CL_RUNNING)
        return CL_SUCCESS;
    if (FAULT("runtime.complete-callback-early", "a CL_COMPLETE callback comes at once") && when == CL_COMPLETE) {
        notify(event, CL_COMPLETE, data);
        return CL_SUCCESS;
    }
    if (FAULT("runtime.event-callback-twice", "an event's callback comes twice"))
        real.clSetEventCallback(event, when, notify, data);
    return CALL(clSetEventCallback, event, when, notify, data);
}
