/// Lets the binaries find the libraries that they were linked with.
fn main() {
    println!("cargo::rerun-if-env-changed=DUCKDB_LIB_DIR");
    if cfg!(feature = "portable") {
        // The old kind of path also serves the libraries' own needs.
        println!("cargo::rustc-link-arg=-Wl,--disable-new-dtags,-rpath,$ORIGIN/../lib");
    } else if let Some(folder) = std::env::var("DUCKDB_LIB_DIR").ok().filter(|_| cfg!(all(unix, feature = "duckdb"))) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
