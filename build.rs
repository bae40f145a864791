//! Links the `surfc` program so that it starts sooner on Linux. The library is not affected.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const HOT_CODE: &str = "src/hot-code.ld";

fn main() {
    println!("cargo::rerun-if-changed={HOT_CODE}");
    if env::var_os("CARGO_FEATURE_CLI").is_none()
        || variable("PROFILE") != "release"
        || !variable("TARGET").ends_with("-linux-gnu")
    {
        return;
    }
    // The code that a build runs lies together, so the kernel maps fewer pages.
    let hot_code = format!("-T{}/{HOT_CODE}", variable("CARGO_MANIFEST_DIR"));
    // The unwinder is built in, so there is one shared library less to load.
    let unwinder = "-Wl,--whole-archive,-lgcc_eh,--no-whole-archive";
    for argument in [&hot_code, unwinder].into_iter().filter(|argument| links_with(argument)) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

/// Whether an empty program links with `argument`. Not every linker takes each.
fn links_with(argument: &str) -> bool {
    let source = PathBuf::from(variable("OUT_DIR")).join("probe.rs");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("-o").arg(source.with_extension("")).stderr(Stdio::null());
    rustc.args(["--target", &variable("TARGET"), &format!("-Clink-arg={argument}")]);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    std::fs::write(&source, "fn main() {}")
        .and_then(|()| rustc.status())
        .is_ok_and(|it| it.success())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
