use clt_spirv::{Device, assemble};

const MODULE: &str = include_str!("module.spvasm");

#[track_caller]
fn changed(old: &str, new: &str) -> String {
    assert!(MODULE.contains(old), "{old}");
    MODULE.replacen(old, new, 1)
}

fn words(text: &str) -> Vec<u32> {
    assemble(text).unwrap().as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}

/// The operands of the last instruction with this opcode.
fn operands(text: &str, opcode: u32) -> Vec<u32> {
    let words = words(text);
    let starts =
        std::iter::successors(Some(5), |&at| Some(at + (words[at] >> 16) as usize).filter(|&at| at < words.len()));
    let at = starts.filter(|&at| words[at] & 0xFFFF == opcode).last().unwrap();
    words[at + 1..at + (words[at] >> 16) as usize].into()
}

#[test]
fn operands_are_encoded() {
    assert_eq!(words(MODULE)[..7], [0x0723_0203, 0x1_0000, 0, 30, 0, 0x2_0011, 4]);
    let (entry_point, spec_constant_op, function, switch, extended, store) = (15, 52, 54, 251, 12, 62);
    let text = [*b"a \"b", *b"\";\\\0"].map(u32::from_le_bytes);
    assert_eq!(operands(MODULE, entry_point), [6, 2, text[0], text[1]]);
    assert_eq!(operands(MODULE, spec_constant_op), [7, 19, 128, 3, 15]);
    assert_eq!(operands(MODULE, function), [4, 2, 6, 14]);
    assert_eq!(operands(MODULE, switch), [16, 22, 6, 5, 23]);
    assert_eq!(operands(MODULE, extended), [7, 24, 1, 157, 15, 19]);
    assert_eq!(operands(MODULE, store), [29, 28, 3, 4]);
    assert_eq!(words(&format!("\u{feff}{}", MODULE.replace('\n', "\r\n"))), words(MODULE));
}

#[test]
fn literals_take_the_width_of_their_type() {
    for (constant, expected) in [
        ("%uchar 255", &[255][..]),
        ("%uint 010", &[8]),
        ("%ulong 18446744073709551615", &[u32::MAX; 2]),
        ("%half -0x1.8p+0", &[0xBE00]),
        ("%half 0x1p-24", &[1]),
        ("%half 0.3", &[0x34CC]),
        ("%float -0", &[0x8000_0000]),
        ("%float 0.1", &[0x3DCC_CCCD]),
        ("%float -0x1p+128", &[0xFF80_0000]),
        ("%float 0x1.000002p+128", &[0x7F80_0001]),
        ("%double 1e-1", &[0x9999_999A, 0x3FB9_9999]),
    ] {
        assert_eq!(operands(&changed("%float 1.5", constant), 43)[2..], *expected, "{constant}");
    }
}

#[test]
fn the_version_is_the_stated_or_the_lowest() {
    let minor = |text: &str| words(text)[1] >> 8 & 0xFF;
    assert_eq!(minor(&format!("; SPIR-V\n; Version: 1.2\n{MODULE}")), 2);
    assert_eq!(minor(&changed("Capability Int8", "Capability Int8 OpCapability GroupNonUniformVote")), 3);
    let no_wrap = changed("SpecId 7", "SpecId 7 OpDecorate %total NoSignedWrap");
    assert_eq!(minor(&no_wrap), 4);
    assert_eq!(minor(&no_wrap.replace("%std =", "OpExtension \"SPV_KHR_no_integer_wrap_decoration\" %std =")), 0);
    assert!(assemble(&format!("; Version: 1.3\n{no_wrap}")).unwrap_err().message.contains("needs SPIR-V 1.4"));
}

#[test]
fn a_mistake_has_its_place_and_remedy() {
    for (old, new, place, said) in [
        ("; Uses", "; Version: 2.0\n;", "2.0", "1.0 to 1.6"),
        ("OpIAdd", "OpIadd", "OpIadd", "`OpIAdd`?"),
        ("CrossWorkgroup", "CrossWorkGroup", "CrossWorkGroup", "`CrossWorkgroup`?"),
        ("|Pure", "|Pur", "DontInline|Pur", "`Pure`?"),
        ("u_max", "u_maxx", "u_maxx", "`u_max`?"),
        ("uint IAdd", "uint Load", "Load", "specialization"),
        ("%std u_max", "%one u_max", "%one", "OpExtInstImport"),
        ("Aligned 4", "Aligned", "OpStore", "add a number"),
        ("u_max %one %sum", "u_max %one %sum %size", "%size", "too many"),
        ("%total = ", "", "OpIAdd", "has a result"),
        ("OpReturn", "%x = OpReturn", "%x", "no result"),
        ("OpReturn", "\"", "\"", "never ends"),
        ("%next %total", "%next 3", "3", "not an id"),
        ("%next %total", "%next %totl", "%totl", "`%total`?"),
        ("%less =", "%lane =", "%lane", "twice"),
        ("%uint 1", "%uint -1", "-1", "0xFFFFFFFF"),
        ("%uint 1", "%uchar 256", "256", "0 to 255"),
        ("%uint 1", "%bool 1", "%bool", "no integer or floating"),
        ("1.5", "1e39", "1e39", "0x1p+128"),
        ("OpMemoryModel Physical64 OpenCL", "", "OpCapability", "no memory model"),
        ("OpEntryPoint", "OpMemoryModel Physical32 OpenCL OpEntryPoint", "OpMemoryModel", "two memory"),
        ("OpEntryPoint", ";", "OpCapability", "no entry point"),
        ("%bool =", "OpName %void \"v\" %bool =", "OpName", "before the first `OpDecorate`"),
        ("%less =", "%two = OpConstant %uint 2 %less =", "OpConstant", "before the first function"),
        ("OpFunctionEnd", "", "OpFunction", "never ends"),
        ("OpReturn", "", "OpFunctionEnd", "has not ended"),
        ("OpReturn", "OpReturn OpNop", "OpNop", "outside"),
        ("OpReturn", "OpBranch %one", "%one", "not a block"),
        ("OpReturn", "OpBranch %entry", "%entry", "first block"),
        ("%largest %other", "", "OpPhi", "%entry, %other"),
        ("%value =", "OpNop %value =", "OpPhi", "start its block"),
        ("%bool %lane", "%bool %total", "%total", "before its definition"),
        (
            "OpFunctionEnd",
            "OpFunctionEnd %f = OpFunction %void None %signature %l = OpLabel OpStore %out %one OpReturn OpFunctionEnd",
            "%out",
            "another function",
        ),
        ("OpCapability Int64", "", "OpTypeInt", "OpCapability Int64"),
        ("CrossWorkgroup", "Generic", "Generic", "OpCapability GenericPointer"),
        ("Capability Int8", "Capability ExpectAssumeKHR", "ExpectAssumeKHR", "SPV_KHR_expect_assume"),
        ("Int 32 0", "Int 32 1", "1", "with a sign"),
        ("OpIAdd %uint", "OpIAdd %one", "%one", "not a type"),
        ("OpIAdd %uint", "OpFAdd %uint", "%uint", "a floating type"),
        ("%uint %lane %value", "%uint %lane %wide", "%wide", "of type `%uint`"),
        ("%bool %lane", "%bool %real", "%real", "an integer scalar"),
        ("u_max %one", "u_max %uint", "%uint", "not a value"),
        ("%next %total", "%next %real", "%real", "of type `%uint`"),
        ("%next %total", "%one %total", "%one", "not a pointer"),
        ("%out %wide", "%out %wide %one", "%one", "no parts"),
        ("%pair 1", "%pair 2", "2", "below 2"),
        ("%uint2 %one %one", "%uint2 %one", "OpConstantComposite", "parts is 1"),
        ("%void %pointer", "%void", "OpFunction", "parameters is 1"),
        ("Kernel %main", "Kernel %one", "%one", "not a function"),
        ("OpReturn", "%c = OpFunctionCall %void %main %one OpReturn", "%one", "of type `%pointer`"),
        ("OpBranch %end", "OpBranchConditional %one %end %end", "%one", "a boolean"),
        ("OpReturn", "OpReturnValue %one", "%one", "of type `%void`"),
    ] {
        let text = changed(old, new);
        let mistake = assemble(&text).expect_err(new);
        let is_said = format!("{}; {}", mistake.message, mistake.remedy).contains(said);
        assert!(&text[mistake.range.clone()] == place && is_said, "{old} -> {new}: {mistake:?}");
    }
}

#[test]
fn a_device_refuses_what_it_lacks() {
    let all = "__opencl_c_int64 cl_khr_fp16 cl_khr_fp64";
    let refusal = |module: &[u8], ils: &str, address_bits: u32, names: &str| {
        let has = |name: &str| names.split(' ').any(|it| it == name);
        Device { ils, address_bits, opencl: (3, 0), has: &has }.refusal(module).unwrap_or_default()
    };
    let module = assemble(MODULE).unwrap();
    assert_eq!(refusal(&module, "SPIR-V_1.0 SPIR-V_1.1", 64, all), "");
    assert_eq!(refusal(&module, "", 64, all), "the device takes no SPIR-V");
    assert!(refusal(&module, "SPIR-V_1.1", 64, all).contains("is SPIR-V 1.0"));
    assert!(refusal(&module, "SPIR-V_1.0", 32, all).contains("Physical64"));
    let swapped: Vec<_> = module.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(
        refusal(&swapped, "SPIR-V_1.0", 64, "__opencl_c_int64"),
        "the SPIR-V capability Float16 needs cl_khr_fp16"
    );

    let with =
        |line: &str| refusal(&assemble(&changed("%std =", &format!("{line} %std ="))).unwrap(), "SPIR-V_1.0", 64, all);
    assert!(with("OpCapability Groups").contains("cl_khr_subgroups"));
    assert!(with("OpCapability Shader").contains("does not require"));
    assert!(with("OpExtension \"SPV_KHR_linkonce_odr\"").contains("cl_khr_spirv_linkonce_odr"));
    assert_eq!(with("OpExtension \"SPV_ACME_rockets\""), "");
    for length in 0..module.len() {
        assert_eq!(refusal(&module[..length], "SPIR-V_1.0", 64, all), "");
    }
}
