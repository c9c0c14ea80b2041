//! Has a file that is added to the page rebuild the binary, which embeds that folder.

fn main() {
    println!("cargo::rerun-if-changed=web/page");
}
