//! Compiles Lua with our settings, and watches the files that `include_dir!` reads.

use std::path::Path;
use std::{env, fs};

const LUA_SETTINGS: &str = "src/scripting/ffi/lua_settings.h";
const LUA_METERING: &str = "src/scripting/ffi/lua_metering.h";
const LUA_LAYOUT: &str = "src/scripting/ffi/lua_layout.h";

fn main() {
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    // The tests compile an unpatched Lua for the same target.
    println!("cargo::rustc-env=TARGET={target}");
    for path in ["brains", "lessons", "scenarios", LUA_SETTINGS, LUA_METERING, LUA_LAYOUT] {
        println!("cargo::rerun-if-changed={path}");
    }
    write_layout_assertions();
    compile_lua(&target);
}

/// Copies each `ASSERT_X(...);` line of the layout header as a Rust macro call, so that the same
/// numbers are checked against Lua's structures and against their mirrors.
fn write_layout_assertions() {
    let header = fs::read_to_string(LUA_LAYOUT).expect("the layout header is readable");
    let assertions = header.lines().filter(|line| line.starts_with("ASSERT_"));
    let macro_calls: String = assertions.map(|line| line.replacen('(', "!(", 1) + "\n").collect();
    let output_directory = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    let path = Path::new(&output_directory).join("layout_assertions.rs");
    fs::write(path, format!("{{\n{macro_calls}}}\n")).expect("OUT_DIR is writable");
}

fn compile_lua(target: &str) {
    let flags = env::var("CFLAGS").unwrap_or_default();
    // SAFETY: this program has one thread.
    #[expect(unsafe_code, reason = "lua-src takes flags in no other way")]
    unsafe {
        env::set_var("CFLAGS", format!("{flags} -I. -DLUA_USER_H=<{LUA_SETTINGS}>"));
    }
    // Optimized in every profile, since the interpreter is where tests spend their time.
    let lua = lua_src::Build::new().opt_level("3").build(lua_src::Lua55);
    if target.ends_with("windows-gnu") {
        // MinGW's linker scans each archive once, and mlua-sys, which calls into Lua, comes later.
        println!("cargo::rustc-link-search=native={}", lua.lib_dir().display());
        for name in lua.libs() {
            println!("cargo::rustc-link-lib=static:+whole-archive={name}");
        }
    } else {
        lua.print_cargo_metadata();
    }
}
