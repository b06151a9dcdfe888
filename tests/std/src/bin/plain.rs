//! The smallest program with `std`.

fn main() {
    println!("Hello from Rust, with std!");
}
