//! Kernels, networks and trainers: numbers in, numbers out.

pub mod memory;
