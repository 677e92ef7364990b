#![allow(
    unused)]
macro_rules! refs { ($($l:lifetime),*) => { $(let _: &$l str = "{{ (";)* }; }
fn run() { refs!['static]; }
