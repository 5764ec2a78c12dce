description: The extensions that identify a platform or a device give answers of the right size, which do not change.
cases:
  - name: the UUIDs
    rule: [CL_DEVICE_UUID_KHR, cl_khr_device_uuid]
    requires: has("cl_khr_device_uuid")
    steps:
      - call: of_device = clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, param_value_size_ret = &device_size)
      - call: of_driver = clGetDeviceInfo(device, CL_DRIVER_UUID_KHR, param_value_size_ret = &driver_size)
        check: [device_size == 16, driver_size == 16, of_device == device.uuid_khr, of_driver == device.driver_uuid_khr]
      - call: clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, param_value_size = 15)
        error: CL_INVALID_VALUE

  - name: another device has another UUID
    rule: [CL_DEVICE_UUID_KHR, cl_khr_device_uuid]
    let: {other: other_device()}
    requires: has("cl_khr_device_uuid") && has("cl_khr_device_uuid", other)
    check: other.uuid_khr != device.uuid_khr

  - name: the LUID may always be asked for
    rule: [CL_DEVICE_LUID_KHR, cl_khr_device_uuid]
    requires: has("cl_khr_device_uuid")
    # Without a valid LUID the values are undefined, so only their sizes are asked for.
    steps:
      - call: clGetDeviceInfo(device, CL_DEVICE_LUID_KHR, 0, NULL, &luid_size)
      - call: clGetDeviceInfo(device, CL_DEVICE_NODE_MASK_KHR, 0, NULL, &mask_size)
        check: [luid_size == 8, mask_size == 4, not device.luid_valid_khr || popcount(uint(device.node_mask_khr)) == 1]

  - name: the place on the PCI bus
    rule: [CL_DEVICE_PCI_BUS_INFO_KHR, cl_khr_pci_bus_info]
    requires: has("cl_khr_pci_bus_info")
    steps:
      - call: place = clGetDeviceInfo(device, CL_DEVICE_PCI_BUS_INFO_KHR, param_value_size_ret = &size)
        check: [size == 16, place == device.pci_bus_info_khr, place.pci_bus < 256, place.pci_device < 32]
      - call: clGetDeviceInfo(device, CL_DEVICE_PCI_BUS_INFO_KHR, param_value_size = 15)
        error: CL_INVALID_VALUE

  - name: the suffix for the loader
    rule: [CL_PLATFORM_ICD_SUFFIX_KHR, cl_khr_icd]
    requires: has("cl_khr_icd")
    check: matches(platform.icd_suffix_khr, "^[A-Za-z0-9_]+$")

  - name: the versions of SPIR
    rule: [CL_DEVICE_SPIR_VERSIONS, cl_khr_spir]
    requires: has("cl_khr_spir")
    let:
      NUMBERS: '"^ *([0-9]+[.][0-9]+( +|$))+$"'
    check: matches(device.spir_versions, NUMBERS)
