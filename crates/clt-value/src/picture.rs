//! PNG files, as rows of `uchar` or `ushort` pixels with one to four lanes: grey, grey and alpha, RGB, RGBA.

use std::io::Cursor;
use std::sync::Arc;

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

use crate::array::ByteOrder;
use crate::{Array, Error, Scalar, Type, limits};

const COLOURS_BY_LANES: [ColorType; 4] =
    [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];

/// Reads the stored samples, with no gamma or colour correction. A palette is looked up, and fewer than 8 bits become 8.
pub fn decode(file: &[u8]) -> Result<Array, Error> {
    let unreadable = |error| Error(format!("cannot read the PNG file: {error}"));
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let size = reader.output_buffer_size().filter(|&size| size <= limits::PICTURE_BYTES).ok_or_else(|| {
        Error(format!("the picture's pixels take more than the limit of {} MiB", limits::PICTURE_BYTES >> 20))
    })?;
    let mut bytes = vec![0; size];
    let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
    bytes.truncate(frame.buffer_size());
    let scalar = if frame.bit_depth == BitDepth::Sixteen { Scalar::UShort } else { Scalar::UChar };
    ByteOrder::Big.exchange_with_host(scalar, &mut bytes);
    let lanes = frame.color_type.samples();
    if lanes == 3 {
        let padding = vec![0; scalar.size()];
        bytes = bytes.chunks_exact(3 * scalar.size()).flat_map(|pixel| pixel.iter().chain(&padding)).copied().collect();
    }
    let element = Type::vector(scalar, lanes).expect("a pixel has one to four samples");
    Ok(Array { element, dimensions: vec![frame.height as usize, frame.width as usize], bytes: Arc::new(bytes) })
}

/// Grey or RGB pixels as the RGB or RGBA that is `wanted`, opaque where they have no alpha: programs that save a PNG
/// leave out the channels that say nothing. Pixels that would lose something stay as they are.
pub fn fit(pixels: Array, wanted: Option<&Type>) -> Array {
    let (Some(wanted), Some(scalar)) = (wanted, pixels.element.scalar()) else { return pixels };
    let samples = match (pixels.element.lanes(), wanted.lanes()) {
        _ if wanted.scalar() != Some(scalar) => return pixels,
        (1, 3 | 4) => [Some(0), Some(0), Some(0), None],
        (2, 4) => [Some(0), Some(0), Some(0), Some(1)],
        (3, 4) => [Some(0), Some(1), Some(2), None],
        _ => return pixels,
    };
    let (size, mut bytes) = (scalar.size(), Vec::with_capacity(pixels.len() * wanted.size()));
    for pixel in pixels.bytes.chunks_exact(pixels.element.size()) {
        for sample in samples {
            bytes.extend_from_slice(sample.map_or(&[u8::MAX; 2][..size], |lane| &pixel[lane * size..][..size]));
        }
    }
    Array { element: wanted.clone(), dimensions: pixels.dimensions, bytes: Arc::new(bytes) }
}

/// An array of one dimension becomes one row.
pub fn encode(array: &Array) -> Result<Vec<u8>, Error> {
    let (scalar, depth, colour) = match (array.element.scalar(), COLOURS_BY_LANES.get(array.element.lanes() - 1)) {
        (Some(Scalar::UChar), Some(&colour)) => (Scalar::UChar, BitDepth::Eight, colour),
        (Some(Scalar::UShort), Some(&colour)) => (Scalar::UShort, BitDepth::Sixteen, colour),
        _ => {
            return Err(Error(format!(
                "a PNG file holds uchar or ushort with up to 4 lanes, not {}; use a .npy file",
                array.element
            )));
        }
    };
    let sides: Option<Vec<u32>> = array.dimensions.iter().map(|&length| length.try_into().ok()).collect();
    let (height, width) = match sides.as_deref() {
        Some(&[width]) => (1, width),
        Some(&[height, width]) => (height, width),
        _ => {
            return Err(Error(format!(
                "a PNG file holds rows and columns, not the dimensions {:?}; use a .npy file",
                array.dimensions
            )));
        }
    };
    let mut samples = array.unpadded_bytes(scalar);
    ByteOrder::Big.exchange_with_host(scalar, &mut samples);
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples).and_then(|()| writer.finish()));
    written.map_err(|error| Error(format!("cannot write the PNG file: {error}")))?;
    Ok(file)
}
