//! The ordinary device for which `#if` is read.

use std::collections::BTreeSet;

use clt_source::{Program, option_values, tested_names};

const VERSIONS: &str = "__OPENCL_VERSION__=300 CL_VERSION_1_0=100 CL_VERSION_1_1=110 CL_VERSION_1_2=120 \
    CL_VERSION_2_0=200 CL_VERSION_3_0=300";
const FEATURES: &str = "__ENDIAN_LITTLE__ __IMAGE_SUPPORT__ __opencl_c_images __opencl_c_fp64 __opencl_c_int64 \
    cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics \
    cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics \
    cl_khr_int64_extended_atomics";
/// The integers among OpenCL C's constants, which are the same on every device.
const LIMITS: &str = "CHAR_BIT=8 CHAR_MAX=127 CHAR_MIN=(-127-1) SCHAR_MAX=127 SCHAR_MIN=(-127-1) UCHAR_MAX=255 \
    SHRT_MAX=32767 SHRT_MIN=(-32767-1) USHRT_MAX=65535 INT_MAX=2147483647 INT_MIN=(-2147483647-1) UINT_MAX=0xffffffff \
    LONG_MAX=0x7fffffffffffffffL LONG_MIN=(-0x7fffffffffffffffL-1) ULONG_MAX=0xffffffffffffffffUL \
    FLT_RADIX=2 FLT_DIG=6 FLT_MANT_DIG=24 FLT_MAX_EXP=128 FLT_MIN_EXP=-125 FLT_MAX_10_EXP=38 FLT_MIN_10_EXP=-37 \
    DBL_DIG=15 DBL_MANT_DIG=53 DBL_MAX_EXP=1024 DBL_MIN_EXP=-1021 DBL_MAX_10_EXP=308 DBL_MIN_10_EXP=-307";

/// What its compiler defines, given these options.
pub fn macros(options: &str) -> Vec<String> {
    let language = option_values(options, "-cl-std=CL").pop().unwrap_or("1.2".into()).replace('.', "");
    let language = format!("__OPENCL_C_VERSION__={}0", if language.starts_with('C') { "20" } else { &language });
    [VERSIONS, FEATURES, LIMITS].iter().flat_map(|it| it.split(' ')).map(str::to_owned).chain([language]).collect()
}

/// The extensions and features that the program asks about, and that neither this device nor the options give.
pub fn missing_features(code: &str, program: &Program, options: &str) -> BTreeSet<String> {
    let headers = program.headers.iter().flat_map(std::fs::read);
    let in_headers = headers.flat_map(|bytes| tested_names(&String::from_utf8_lossy(&bytes)));
    let defined = option_values(options, "-D");
    let given = || FEATURES.split(' ').chain(defined.iter().filter_map(|it| it.split('=').next()));
    let is_feature = |name: &String| name.starts_with("cl_") || name.starts_with("__opencl_c_");
    let names = tested_names(code).into_iter().chain(in_headers);
    names.filter(|name| is_feature(name) && given().all(|it| it != name)).collect()
}
