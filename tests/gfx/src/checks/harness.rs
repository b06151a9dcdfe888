//! The checks can fail.

use crate::Random;
use crate::fence::{Fence, MARGIN};

pub fn fence(random: &mut Random) {
    let (width, height) = (random.pick(&[1, 7, 320]), random.pick(&[1, 3, 200]));
    let (surface, fence) = Fence::around_new(width, height);
    let (pixels, fence) = (surface.pixels().as_ptr_range(), fence.unwrap());
    for distance in (0..MARGIN).step_by(341) {
        for address in [
            pixels.start as usize - 1 - distance,
            pixels.end as usize + distance,
        ] {
            let byte = core::hint::black_box(address) as *mut u8;
            // SAFETY: the byte is in the fence's margin, and is put back before the heap is used.
            let invert = || unsafe { byte.write_volatile(!byte.read_volatile()) };
            invert();
            let noticed = !fence.is_intact();
            invert();
            assert!(noticed && fence.is_intact());
        }
    }
}

#[test]
#[should_panic = "(1, 2) is 6, not 5, in draw 3"]
fn a_wrong_pixel_in_the_last_draw_fails() {
    let mut colors = [5, 5, 6].into_iter();
    crate::Stage::sized(&mut Random::new(0), 320, 4).check(
        format_args!("a pixel"),
        |plain| plain.set(1, 2, 5),
        |surface| surface.set_pixel((1, 2), colors.next().unwrap()),
    );
}
