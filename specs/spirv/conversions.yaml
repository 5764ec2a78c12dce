description: Conversions between numeric types, plain, saturated and with each rounding mode, and casts of bits.
import: lib/kernel.yaml
let:
  IN: FROM
  OUT: TO
  F: FROM.scalar
  T: TO.scalar
  COUNT: 256
requires:
  - has(F) && has(T)
  - (device.single_fp_config & CL_FP_INF_NAN) != 0 && (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
buffers:
  a: FROM[COUNT] = edges(0)
functions:
  signed(x, type): type.signed(x)
  saturated(x, type): T(clamp(x, type.min, type.max))
  modes(name): >-
    join(["OpDecorate %${name}_${mode} FPRoundingMode ${mode}" for mode in ["RTE", "RTZ", "RTP", "RTN"]], "\n")
  each_mode(name, instruction): >-
    join(["%${name}_${mode} = ${instruction}" for mode in ["RTE", "RTZ", "RTP", "RTN"]], "\n")
cases:
  - &integers
    name: between integers
    rule: [env:_out_of_range_conversions, "${SPIRV}#OpSConvert", "${SPIRV}#OpSatConvertSToU"]
    matrix:
      FROM, TO: [[uint, uchar], [ushort4, ulong4]]
    texts:
      annotations: |
        OpDecorate %saturated_unsigned SaturatedConversion
        OpDecorate %saturated_signed SaturatedConversion
      body: |
        %saturated_unsigned = OpUConvert %${TO} %a
        %saturated_signed = OpSConvert %${TO} %a
      results: |
        OpUConvert %${TO} %a
        OpSConvert %${TO} %a
        %saturated_unsigned
        %saturated_signed
        OpSatConvertSToU %${TO} %a
        OpSatConvertUToS %${TO} %a
    expect:
      out[row("OpUConvert")]: T(a[j])
      out[row("OpSConvert")]: T(signed(a[j], F))
      out[row("saturated_unsigned")]: saturated(a[j], T)
      out[row("saturated_signed")]: saturated(signed(a[j], F), T.signed)
      out[row("OpSatConvertSToU")]: saturated(signed(a[j], F), T)
      out[row("OpSatConvertUToS")]: saturated(a[j], T.signed)
  - <<: *integers
    name: between more integers
    tags: [slow]
    matrix:
      FROM, TO: [[uchar, uint], [ulong, uint], [ulong3, ushort3], [ushort16, uchar16]]

  - &to_integers
    name: real to integer
    description: Only a saturated conversion gets values out of range, in a. It gives 0 for NaN.
    rule: [env:_rounding_modes_for_conversions, env:_out_of_range_conversions, "${SPIRV}#OpConvertFToS"]
    matrix:
      FROM, TO: [[float, uint]]
    functions:
      limited(x, type): if(isnan(x), 0, if(x >= type.max, type.max, if(x <= type.min, T(type.min), T(type(x)))))
      wrapped(x): T(long(x))
    texts:
      annotations: |
        ${modes("signed")}
        ${modes("unsigned")}
        OpDecorate %saturated_signed SaturatedConversion
        OpDecorate %saturated_unsigned SaturatedConversion
        OpDecorate %saturated_upward SaturatedConversion
        OpDecorate %saturated_upward FPRoundingMode RTP
      body: |
        ${each_mode("signed", "OpConvertFToS %${TO} %b")}
        ${each_mode("unsigned", "OpConvertFToU %${TO} %c")}
        %saturated_signed = OpConvertFToS %${TO} %a
        %saturated_unsigned = OpConvertFToU %${TO} %a
        %saturated_upward = OpConvertFToS %${TO} %a
      results: |
        OpConvertFToS %${TO} %b
        OpConvertFToU %${TO} %c
        %signed_RTE
        %signed_RTZ
        %signed_RTP
        %signed_RTN
        %unsigned_RTE
        %unsigned_RTZ
        %unsigned_RTP
        %unsigned_RTN
        %saturated_signed
        %saturated_unsigned
        %saturated_upward
    buffers:
      b: FROM[COUNT] = int(random(-500, 500)) / 4.0
      # The upper half of the range tells the unsigned conversion from the signed one.
      c: FROM[COUNT] = if(i % 4 == 0, min(T.max * 0.75, F.max), int(random(0, 1000)) / 4.0)
    expect:
      out[row("OpConvertFToS")]: wrapped(b[j])
      out[row("OpConvertFToU")]: T(c[j])
      out[row("signed_RTE")]: wrapped(rint(b[j]))
      out[row("signed_RTZ")]: wrapped(b[j])
      out[row("signed_RTP")]: wrapped(ceil(b[j]))
      out[row("signed_RTN")]: wrapped(floor(b[j]))
      out[row("unsigned_RTE")]: T(rint(c[j]))
      out[row("unsigned_RTZ")]: T(c[j])
      out[row("unsigned_RTP")]: T(ceil(c[j]))
      out[row("unsigned_RTN")]: T(floor(c[j]))
      out[row("saturated_signed")]: limited(a[j], T.signed)
      out[row("saturated_unsigned")]: limited(a[j], T)
      out[row("saturated_upward")]: limited(ceil(a[j]), T.signed)
  - <<: *to_integers
    name: more reals to integers
    tags: [slow]
    matrix:
      FROM, TO: [[float4, uchar4], [float, ulong], [double2, ushort2], [half, ushort]]

  - &to_reals
    name: integer to real
    rule: [env:_rounding_modes_for_conversions, "${SPIRV}#OpConvertSToF"]
    matrix:
      FROM, TO, NAME: {uint to float: [uint, float, float]}
    texts:
      annotations: ${modes("signed")} ${modes("unsigned")}
      body: |
        ${each_mode("signed", "OpConvertSToF %${TO} %a")}
        ${each_mode("unsigned", "OpConvertUToF %${TO} %a")}
      results: |
        OpConvertSToF %${TO} %a
        OpConvertUToF %${TO} %a
        %signed_RTE
        %signed_RTZ
        %signed_RTP
        %signed_RTN
        %unsigned_RTE
        %unsigned_RTZ
        %unsigned_RTP
        %unsigned_RTN
    expect:
      out[row("OpConvertSToF")]: convert_${NAME}_rte(signed(a[j], F))
      out[row("OpConvertUToF")]: convert_${NAME}_rte(a[j])
      out[row("signed_RTE")]: convert_${NAME}_rte(signed(a[j], F))
      out[row("signed_RTZ")]: convert_${NAME}_rtz(signed(a[j], F))
      out[row("signed_RTP")]: convert_${NAME}_rtp(signed(a[j], F))
      out[row("signed_RTN")]: convert_${NAME}_rtn(signed(a[j], F))
      out[row("unsigned_RTE")]: convert_${NAME}_rte(a[j])
      out[row("unsigned_RTZ")]: convert_${NAME}_rtz(a[j])
      out[row("unsigned_RTP")]: convert_${NAME}_rtp(a[j])
      out[row("unsigned_RTN")]: convert_${NAME}_rtn(a[j])
  - <<: *to_reals
    name: more integers to reals
    tags: [slow]
    matrix:
      FROM, TO, NAME:
        ulong2 to double2: [ulong2, double2, double]
        ulong4 to float4: [ulong4, float4, float]
        ushort to half: [ushort, half, half]

  - name: between reals
    rule: [env:_rounding_modes_for_conversions, "${SPIRV}#OpFConvert"]
    matrix:
      FROM, TO, NAME:
        double to float: [double, float, float]
        float4 to double4: [float4, double4, double]
        float2 to half2: [float2, half2, half]
    texts:
      annotations: ${modes("rounded")}
      body: ${each_mode("rounded", "OpFConvert %${TO} %a")}
      results: |
        OpFConvert %${TO} %a
        %rounded_RTE
        %rounded_RTZ
        %rounded_RTP
        %rounded_RTN
    buffers:
      a: FROM[COUNT] = if(i < 64, edges(0), random(-1000, 1000))
    expect:
      out[row("OpFConvert")]: convert_${NAME}_rte(a[j])
      out[row("rounded_RTE")]: convert_${NAME}_rte(a[j])
      out[row("rounded_RTZ")]: convert_${NAME}_rtz(a[j])
      out[row("rounded_RTP")]: convert_${NAME}_rtp(a[j])
      out[row("rounded_RTN")]: convert_${NAME}_rtn(a[j])

  - name: casts of bits
    description: The first lanes of the vector that has more are the low bits of the other.
    rule: ${SPIRV}#OpBitcast
    matrix:
      FROM, TO: [[ulong, uint]]
    texts:
      body: |
        %reals = OpBitcast %float2 %b
        %real = OpCompositeExtract %float %reals 1
        %bytes = OpBitcast %uchar8 %a
        %byte = OpCompositeExtract %uchar %bytes 5
        %shorts = OpBitcast %ushort4 %bytes
        %middle = OpVectorShuffle %ushort2 %shorts %shorts 1 2
      results: |
        OpBitcast %uint %real
        OpUConvert %uint %byte
        OpBitcast %uint %middle
    buffers:
      a: ulong[COUNT] = random()
      b: ulong[COUNT] = as_ulong(float2(1, i - 100.25))
    expect:
      out[row("real")]: b[j] >> 32
      out[row("byte")]: uchar(a[j] >> 40)
      out[row("middle")]: uint(a[j] >> 16)
