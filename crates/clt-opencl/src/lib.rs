//! Raw calls into the OpenCL loader and drivers.
