library: true
description: Floating operands of the type V, on a device that has infinities and rounds to nearest.
import: operands.yaml
requires:
  - has(T)
  - (config & CL_FP_INF_NAN) != 0 && (config & CL_FP_ROUND_TO_NEAREST) != 0
let:
  config: if(T == half, device.half_fp_config, if(T == float, device.single_fp_config, device.double_fp_config))
  embedded: device.profile == "EMBEDDED_PROFILE"
