//! The references of `read_imagef` and its relatives.

use clt_value::image::{ImageFormat, ImageRead, PixelFormat, Sampler};
use clt_value::{Random, Scalar, Undefined};

const MODES: [&str; 5] = ["NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"];

fn sampler(is_normalized: bool, addressing: &str, filter: &str) -> Option<Sampler> {
    Some(Sampler::named(is_normalized, &format!("CL_ADDRESS_{addressing}"), &format!("CL_FILTER_{filter}")).unwrap())
}

fn format(image_type: &str, order: &str, channel_type: &str) -> ImageFormat {
    ImageFormat::named(&format!("CL_MEM_OBJECT_{image_type}"), &format!("CL_{order}"), &format!("CL_{channel_type}"))
        .unwrap()
}

/// The different results of reading an image whose pixels hold 1, 2, 3 and so on, and whose border is 0.
fn numbered(ty: &str, dimensions: &[usize], sampler: Option<Sampler>, at: &[f32]) -> Result<Vec<f64>, Undefined> {
    let pixels: Vec<u8> = (1..=dimensions.iter().product()).flat_map(|n: usize| (n as f32).to_ne_bytes()).collect();
    let read = ImageRead::new(Scalar::Float, format(ty, "R", "FLOAT"), dimensions, sampler, sampler.is_some())?;
    let at: Vec<f64> = at.iter().copied().map(f64::from).collect();
    let each = |choice| Ok(read.channel(&pixels, &read.locate(&at, choice)?, 0)?.value);
    let mut results = (0..read.choices()).map(each).collect::<Result<Vec<_>, _>>()?;
    results.sort_by(f64::total_cmp);
    results.dedup();
    Ok(results)
}

fn colour(order: &str, channel_type: &str, bytes: &[u8]) -> Vec<f64> {
    let pixel = format("IMAGE2D", order, channel_type).pixel;
    assert_eq!(pixel.size(), bytes.len(), "{order}, {channel_type}");
    (0..pixel.lanes()).map(|lane| pixel.decode(bytes, lane).value).collect()
}

#[test]
fn orders_put_channels_in_their_lanes() {
    let orders: [(&str, usize, [u8; 4], f64); 14] = [
        ("R", 1, [5, 0, 0, 1], 1.0),
        ("A", 1, [0, 0, 0, 5], 0.0),
        ("RG", 2, [5, 6, 0, 1], 1.0),
        ("RA", 2, [5, 0, 0, 6], 0.0),
        ("RGB", 3, [5, 6, 7, 1], 1.0),
        ("RGBA", 4, [5, 6, 7, 8], 0.0),
        ("BGRA", 4, [7, 6, 5, 8], 0.0),
        ("ARGB", 4, [6, 7, 8, 5], 0.0),
        ("ABGR", 4, [8, 7, 6, 5], 0.0),
        ("INTENSITY", 1, [5, 5, 5, 5], 0.0),
        ("LUMINANCE", 1, [5, 5, 5, 1], 1.0),
        ("Rx", 2, [5, 0, 0, 1], 0.0),
        ("RGx", 3, [5, 6, 0, 1], 0.0),
        ("RGBx", 4, [5, 6, 7, 1], 0.0),
    ];
    for (order, size, lanes, border_alpha) in orders {
        let bytes = &[5, 6, 7, 8][..size];
        assert_eq!(colour(order, "UNSIGNED_INT8", bytes), lanes.map(f64::from), "{order}");
        let (format, clamp) = (format("IMAGE1D", order, "UNSIGNED_INT8"), sampler(false, "CLAMP", "NEAREST"));
        let read = ImageRead::new(Scalar::UInt, format, &[1], clamp, false).unwrap();
        let border =
            [0, 1, 2, 3].map(|lane| read.channel(bytes, &read.locate(&[1.0], 0).unwrap(), lane).unwrap().value);
        assert_eq!(border, [0.0, 0.0, 0.0, border_alpha], "{order}");
    }
}

#[test]
fn channel_types_convert() {
    let (short, int) = (u16::to_ne_bytes, u32::to_ne_bytes);
    assert_eq!(colour("RGBA", "SNORM_INT8", &[0x80, 0x81, 0xff, 0x7f]), [-1.0, -1.0, -1.0 / 127.0, 1.0]);
    assert_eq!(colour("RGB", "UNORM_SHORT_565", &short(0b0000_1000_0100_0011)), [1. / 31., 2. / 63., 3. / 31., 1.]);
    assert_eq!(colour("RGBx", "UNORM_SHORT_555", &short(0b1000_0100_0100_0011)), [1. / 31., 2. / 31., 3. / 31., 1.]);
    let tens = |lanes: [f64; 3], alpha| [lanes[0] / 1023.0, lanes[1] / 1023.0, lanes[2] / 1023.0, alpha];
    assert_eq!(colour("RGB", "UNORM_INT_101010", &int(0x8010_0803)), tens([1.0, 2.0, 3.0], 1.0));
    assert_eq!(colour("RGBA", "UNORM_INT_101010_2", &int(0x0040_200d)), tens([1.0, 2.0, 3.0], 1.0 / 3.0));
    assert_eq!(colour("ABGR", "UNORM_INT_2_101010_EXT", &int(0x8010_0803)), tens([3.0, 2.0, 1.0], 2.0 / 3.0));
    assert_eq!(colour("R", "UNORM_INT12X4_EXT", &short(0x005f))[0], 5.0 / 4095.0);
    assert_eq!(colour("R", "UNSIGNED_INT10X6_EXT", &short(0x00ff))[0], 3.0);
    assert_eq!(colour("R", "SIGNED_INT32", &int(0x8000_0000))[0], -2_147_483_648.0);
    assert_eq!(colour("R", "HALF_FLOAT", &short(0xc100))[0], -2.5);
    assert_eq!(colour("DEPTH", "UNORM_INT16", &short(13107)), [0.2]);
    let srgb = colour("sBGRA", "UNORM_INT8", &[10, 128, 255, 51]);
    assert!(srgb.iter().zip([1.0, 0.215_860_5, 0.003_035_27, 0.2]).all(|(got, want)| (got - want).abs() < 1e-7));
    for (order, channel_type) in [("CL_R", "CL_UNORM_SHORT_565"), ("CL_DEPTH", "CL_UNORM_INT24"), ("7", "CL_FLOAT")] {
        assert!(PixelFormat::named(order, channel_type).is_err());
    }
}

#[test]
fn only_the_ends_and_zero_of_a_normalized_channel_are_exact() {
    for (channel_type, exact) in [("UNORM_INT8", &[0, 255][..]), ("SNORM_INT8", &[0, 127, 128, 129])] {
        let pixel = format("IMAGE2D", "R", channel_type).pixel;
        assert_eq!((0..=255).filter(|&byte| pixel.decode(&[byte], 0).is_exact).collect::<Vec<u8>>(), exact);
    }
}

/// Each mode as the endless row of pixels that it makes of an image.
fn tiled(mode: &str, index: i64, length: i64) -> Option<f64> {
    let within = match mode {
        _ if (0..length).contains(&index) => index,
        "NONE" => return None,
        "CLAMP" => -1,
        "CLAMP_TO_EDGE" => index.clamp(0, length - 1),
        "MIRRORED_REPEAT" if index.div_euclid(length) % 2 != 0 => length - 1 - index.rem_euclid(length),
        _ => index.rem_euclid(length),
    };
    Some(within as f64 + 1.0)
}

#[test]
fn every_mode_reads_the_row_of_pixels_that_it_stands_for() {
    let random = Random::new(1);
    for turn in 0..2000 {
        let (mode, length) = (MODES[turn as usize % 5], random.integer(2 * turn, 1, 9) as i64);
        let eighths = random.integer(2 * turn + 1, -120, 120) as i64 * 2 + 1;
        let at = [(eighths as f64 / 8.0 / length as f64) as f32];
        let read = |filter| numbered("IMAGE1D", &[length as usize], sampler(true, mode, filter), &at).ok();
        assert_eq!(read("NEAREST"), tiled(mode, eighths.div_euclid(8), length).map(|it| vec![it]), "{mode} {at:?}");
        let (first, weight) = ((eighths - 4).div_euclid(8), (eighths - 4).rem_euclid(8) as f64 / 8.0);
        let pair = tiled(mode, first, length).zip(tiled(mode, first + 1, length));
        match (read("LINEAR").as_deref(), pair) {
            (Some([got]), Some((a, b))) => assert!((got - (a + weight * (b - a))).abs() < 1e-4, "{mode} {at:?}"),
            (got, pair) => assert!(got.is_none() && pair.is_none(), "{mode} {at:?}"),
        }
    }
}

#[test]
fn both_pixels_are_allowed_only_within_a_rounding_of_their_edge() {
    let read = |mode, at| numbered("IMAGE1D", &[7], sampler(true, mode, "NEAREST"), &[at]).unwrap();
    for mode in MODES {
        for edge in 1..7u8 {
            let (at, right) = (f32::from(edge) / 7.0, f64::from(edge) + 1.0);
            assert_eq!(read(mode, at), [right - 1.0, right]);
            assert_eq!(read(mode, f32::from_bits(at.to_bits() - 3)), [right - 1.0]);
            assert_eq!(read(mode, f32::from_bits(at.to_bits() + 3)), [right]);
        }
        assert_eq!(read(mode, 0.0), [1.0]);
    }
    assert_eq!(read("REPEAT", -1e-30), [1.0, 7.0]);
    assert_eq!(read("CLAMP", 1.0), [0.0, 7.0]);
    assert_eq!(read("NONE", 1f32.next_down()), [7.0]);
    assert_eq!(read("CLAMP_TO_EDGE", f32::MAX), [7.0]);
    assert_eq!(numbered("IMAGE2D", &[2, 2], sampler(true, "CLAMP", "NEAREST"), &[0.5; 2]).unwrap(), [1., 2., 3., 4.]);
    assert_eq!(numbered("IMAGE2D", &[2, 2], sampler(false, "CLAMP", "NEAREST"), &[1.0; 2]).unwrap(), [4.0]);
}

#[test]
fn depth_is_blended_and_layers_are_not() {
    let linear = sampler(false, "CLAMP_TO_EDGE", "LINEAR");
    assert_eq!(numbered("IMAGE3D", &[4, 2, 3], linear, &[0.75, 1.0, 2.25]).unwrap(), [1.0 + 0.25 + 1.5 + 10.5]);
    for (layer, first) in [(-3.0, 1.0), (0.5, 1.0), (1.5, 13.0), (2.5, 13.0), (2.6, 19.0), (9.0, 19.0)] {
        assert_eq!(numbered("IMAGE2D_ARRAY", &[4, 2, 3], linear, &[0.75, 1.0, layer]).unwrap(), [first + 1.75]);
    }
    assert_eq!(numbered("IMAGE1D_ARRAY", &[3, 2], sampler(true, "REPEAT", "NEAREST"), &[1.75, 1.0]).unwrap(), [4.0]);
    assert_eq!(numbered("IMAGE1D_ARRAY", &[3, 2], None, &[1.0, 2.0]).unwrap(), [6.0]);
    assert!(numbered("IMAGE1D_ARRAY", &[3, 2], None, &[1.0, 3.0]).is_err());
}
