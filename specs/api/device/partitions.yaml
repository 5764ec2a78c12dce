description: clCreateSubDevices splits a device's compute units as asked, into devices that can be used like any other.
rule: clCreateSubDevices
requires: opencl >= 1.2
let:
  units: device.max_compute_units
  schemes: device.partition_properties
  equally: len(schemes) > 0 && any(each == CL_DEVICE_PARTITION_EQUALLY for each in schemes)
  by_counts: len(schemes) > 0 && any(each == CL_DEVICE_PARTITION_BY_COUNTS for each in schemes)
  by_affinity: len(schemes) > 0 && any(each == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN for each in schemes)
  end: CL_DEVICE_PARTITION_BY_COUNTS_LIST_END
  halves: '[CL_DEVICE_PARTITION_EQUALLY, units / 2]'
cases:
  - name: the limits
    rule: [CL_DEVICE_PARTITION_MAX_SUB_DEVICES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN]
    check:
      - device.partition_max_sub_devices <= units
      - (device.partition_affinity_domain != 0) == by_affinity

  - name: equally
    rule: CL_DEVICE_PARTITION_EQUALLY
    requires: equally
    call: parts = clCreateSubDevices(properties = halves)
    check:
      - len(parts) == units / (units / 2)
      - parts[0] != parts[1]
      - all(part.max_compute_units == units / 2 for part in parts)
      - all(part.parent_device == device for part in parts)
      - all(part.partition_type == [CL_DEVICE_PARTITION_EQUALLY, units / 2, 0] for part in parts)

  - name: by counts
    rule: CL_DEVICE_PARTITION_BY_COUNTS
    requires: by_counts
    call: parts = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_COUNTS, units - 1, 1, end, 0])
    check:
      - len(parts) == 2
      - parts[0].max_compute_units == units - 1
      - parts[1].max_compute_units == 1

  - name: counts may leave units over
    rule: CL_DEVICE_PARTITION_BY_COUNTS
    requires: by_counts
    call: parts = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_COUNTS, 1, end, 0])
    check:
      - len(parts) == 1
      - parts[0].max_compute_units == 1

  - name: a partition by counts is remembered
    rule: CL_DEVICE_PARTITION_TYPE
    requires: by_counts
    call: parts = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, end, 0])
    check: parts[1].partition_type[0..4] == [CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, end]

  - name: by affinity
    rule: CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN
    requires: (device.partition_affinity_domain & CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) != 0
    call: >-
      parts = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE])
    check:
      - sum(part.max_compute_units for part in parts) <= units
      - parts[0].partition_type[1] != CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE

  - name: a sub-device is like its parent
    rule: clGetDeviceInfo
    requires: equally
    call: parts = clCreateSubDevices(properties = halves)
    check:
      - parts[1].type == device.type
      - parts[1].platform == platform
      - parts[1].version == device.version
      - parts[1].extensions == device.extensions
      - parts[1].max_work_group_size == device.max_work_group_size

  - name: a sub-device counts its references
    rule: [clRetainDevice, clReleaseDevice]
    requires: equally
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
        check: parts[0].reference_count == 1
      - call: clRetainDevice(parts[0])
        check:
          - parts[0].reference_count == 2
          - parts[1].reference_count == 1
      - call: clReleaseDevice(parts[0])
        check: parts[0].reference_count == 1

  - name: a sub-device runs kernels
    requires: equally
    source: kernel void number(global int *out) { out[get_global_id(0)] = get_global_id(0); }
    host:
      got: int[256]
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
      - call: own = clCreateContext(devices = [parts[1]])
      - call: commands = clCreateCommandQueue(own, parts[1])
        check: commands.device == parts[1]
      - call: built = clCreateProgramWithSource(own, strings = [source])
      - call: clBuildProgram(built)
      - call: out = clCreateBuffer(own, size = 256 * sizeof(int))
      - run: number(out)
        global: 256
        program: built
        queue: commands
      - call: clEnqueueReadBuffer(commands, out, ptr = got)
        expect:
          got: i

  - name: a sub-device can be split again
    requires: by_counts && units >= 3
    steps:
      - call: parts = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_COUNTS, 2, end, 0])
      - requires: parts[0].partition_max_sub_devices >= 2
        call: smaller = clCreateSubDevices(parts[0], [CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, end, 0])
        check: all(each.parent_device == parts[0] && each.max_compute_units == 1 for each in smaller)

  - name: a context lists its sub-devices
    rule: CL_CONTEXT_DEVICES
    requires: equally
    steps:
      - call: parts = clCreateSubDevices(properties = halves)
      - call: both = clCreateContext(devices = [parts[0], parts[1]])
        check:
          - both.num_devices == 2
          - both.devices == [parts[0], parts[1]]

  - name: a NULL device
    call: clCreateSubDevices(NULL, [CL_DEVICE_PARTITION_EQUALLY, 1])
    error: CL_INVALID_DEVICE

  - name: an unknown scheme
    call: clCreateSubDevices(properties = [CL_DEVICE_NAME, 1])
    error: CL_INVALID_VALUE

  - name: a scheme that the device lacks
    requires: not by_affinity
    call: clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NUMA])
    error: [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED]

  - name: too little room
    requires: equally
    call: clCreateSubDevices(properties = halves, num_devices = 1)
    error: CL_INVALID_VALUE

  - name: equal parts of no units
    requires: equally
    call: clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, 0])
    error: [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED]

  - name: equal parts larger than the device
    requires: equally
    call: clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, units + 1])
    error: [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED, CL_INVALID_DEVICE_PARTITION_COUNT]

  - name: counts that the device cannot meet
    requires: by_counts
    matrix:
      COUNTS: {one too large: units + 1, too many in all: 'units, 1', negative: '-1'}
    call: clCreateSubDevices(properties = [CL_DEVICE_PARTITION_BY_COUNTS, ${COUNTS}, end, 0])
    error: CL_INVALID_DEVICE_PARTITION_COUNT
