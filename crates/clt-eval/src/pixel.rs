//! What a node that reads an image holds.

use std::sync::Arc;

use clt_value::Scalar;
use clt_value::image::ImageRead;

/// One call of `read_imagef` or a relative. The nodes of its lanes share it.
pub(crate) struct ImageCall {
    pub read: ImageRead,
    /// The type of the lanes that a kernel gets.
    pub result: Scalar,
    /// `None` if they need a device.
    pub pixels: Option<Arc<Vec<u8>>>,
}

/// One lane of a call's result. A node of booleans tells whether that lane must be exact.
#[derive(Clone)]
pub(crate) struct PixelLane {
    pub call: Arc<ImageCall>,
    pub lane: usize,
    /// Which of the allowed results this is. Without a choice, they must all agree.
    pub choice: Option<usize>,
}
