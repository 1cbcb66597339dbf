//! An unpatched Lua, as a separate executable. Any Lua in this process would be our patched one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::support::binary::CommandOutput;

static INTERPRETER: LazyLock<PathBuf> = LazyLock::new(build_interpreter);

fn build_interpreter() -> PathBuf {
    let (target, cache) = (env!("TARGET"), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let build_directory = tempfile::tempdir_in(cache).unwrap();
    let mut lua = lua_src::Build::new();
    let lua = lua.target(target).out_dir(build_directory.path()).opt_level("0").debug(false);
    let lua = lua.build(lua_src::Lua55);
    let mut compiler = cc::Build::new();
    let compiler = compiler.target(target).host(target).opt_level(0).cargo_metadata(false);
    let (built, installed) = (build_directory.path().join("lua"), cache.join("stock-lua"));
    let mut command = compiler.include(lua.include_dir()).get_compiler().to_command();
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sandbox/stock_lua.c"));
    command.arg("-o").arg(&built).arg("-L").arg(lua.lib_dir());
    CommandOutput::capture(
        command.args(lua.libs().iter().map(|name| format!("-l{name}"))).arg("-lm"),
    )
    .text();
    std::fs::rename(built, &installed).unwrap();
    installed
}

/// The lines that `program` prints.
pub fn run_stock_lua(program: &str) -> Vec<String> {
    let mut command = Command::new(&*INTERPRETER);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_stock_interpreter_has_none_of_our_patches() {
    let program = "print(('%.1a'):format(1), (tostring(0/0) ~= tostring(-(0/0))))";
    assert_eq!(run_stock_lua(program), ["0x1.0p+0\ttrue"]);
}
