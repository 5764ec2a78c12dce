description: Steps that release a memory object while its command is pending.
library: true
import: [commands.yaml, delays.yaml]
procedures:
  # The event `busy` is that of an earlier command, so the object must outlive it.
  give_up(object):
    - call: clSetMemObjectDestructorCallback(object, &destroyed)
    - call: clReleaseMemObject(object)
    - let: {early: destroyed.count}
      check: early == 0 || busy.command_execution_status == CL_COMPLETE
    # These are likely to get the object's memory if it was freed.
    - do: make_buffer(second, NULL)
      let: {heir: made}
    - do: make_buffer(second, NULL)
      let: {other_heir: made}
  settle():
    - call: clFinish(tested)
    - do: check_buffer(heir, second)
    - do: check_buffer(other_heir, second)
    - wait: destroyed.count > 0
      check: destroyed.count == 1
