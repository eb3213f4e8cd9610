//! Kernels, networks and trainers: numbers in, numbers out.
