//! `LOADTIME [RES.XML]` prints the cycles that starting takes. Then, for each resource whose name
//! does not start with "thing": those of loading it, those of finding it again, and its bytes.
#![cfg_attr(target_os = "none", no_std, no_main)]

use benchmarks::{SLOWEST_HZ, Stopwatch, median};
use ia32_dos_rt::println;
use mode13::{Kind, prelude::*};

mode13::entry!(main);

fn main() -> Result {
    let (watch, mut args) = (Stopwatch::new(SLOWEST_HZ), mode13::args().into_iter());
    let setup = args.next().into_iter().fold(Setup::new(), Setup::manifest);
    let began = watch.now();
    let mut game = BaseGame::start(setup, ())?;
    println!("start\t{}", watch.since(began));

    let resources = game.context().resources;
    for kind in Kind::ALL {
        let names = resources.names(kind).filter(|it| !it.starts_with("thing"));
        for name in names.map(String::from).collect::<Vec<_>>() {
            resources.load(kind, &name)?;
            let bytes = resources.memory_use(kind, &name)?;
            let again = watch.time(|| (0..100).for_each(|_| drop(resources.load(kind, &name))));
            let cycles = median(|| {
                resources.unload_all();
                watch.time(|| drop(resources.load(kind, &name)))
            });
            println!("{}\t{}\t{}\t{}", name.as_str(), cycles, again / 100, bytes);
        }
    }
    Ok(())
}
