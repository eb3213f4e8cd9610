//! Each export, run by the program that it is meant for and compared with `predict`.
//! `scripts/test` installs those programs.

mod bodies;
mod c;
mod cases;
mod check;
mod chips;
mod dynamic;
mod equation;
mod integers;
mod matlab;
mod onnx;
mod programs;
mod refusals;
mod tables;
mod xlsx;
