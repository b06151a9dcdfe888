//! Turned images against exact geometry. The other checks share the drawing's own sines.

use gfx_checks::Random;
use mode13_gfx::*;
use std::f64::consts::TAU;

fn radians(angle: Angle) -> f64 {
    f64::from(angle.0) * TAU / 65_536.0
}

#[test]
fn sines_are_within_two_units() {
    for angle in (0..=u16::MAX).map(Angle) {
        let (sin, cos) = radians(angle).sin_cos();
        assert!(
            (f64::from(angle.sin()) - sin * 65_536.0).abs() < 2.0,
            "{angle:?}"
        );
        assert!(
            (f64::from(angle.cos()) - cos * 65_536.0).abs() < 2.0,
            "{angle:?}"
        );
    }
}

#[test]
fn each_pixel_comes_from_within_a_hundredth_of_a_pixel_of_the_ideal() {
    const SLACK: f64 = 0.01;
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (width, height) = (random.between(1, 15), random.between(1, 15));
        // Each pixel has a colour of its own.
        let image = Image::from_fn(width as u16, height as u16, |at| {
            (1 + at.y * 15 + at.x) as u8
        });
        let (angle, any) = (Angle(random.bits() as u16), random.between(20, 600) as u16);
        let percent = random.pick(&[100, any]);
        let mut surface = Surface::new(140, 140);
        surface.draw_rotated_scaled(&image, (70, 70), angle, percent);

        let ((sin, cos), scale) = (radians(angle).sin_cos(), 100.0 / f64::from(percent));
        for (&pixel, index) in surface.pixels().iter().zip(0..) {
            let [a, b] = [index % 140, index / 140].map(|it| (f64::from(it) - 69.5) * scale);
            let u = f64::from(width) / 2.0 + a * cos + b * sin;
            let v = f64::from(height) / 2.0 - a * sin + b * cos;
            let is_near = [
                (-SLACK, -SLACK),
                (SLACK, -SLACK),
                (-SLACK, SLACK),
                (SLACK, SLACK),
            ]
            .map(|(du, dv)| ((u + du).floor() as i32, (v + dv).floor() as i32))
            .into_iter()
            .any(|source| image.pixel(source).unwrap_or(TRANSPARENT) == pixel);
            assert!(is_near, "pixel {index}, with seed {seed}");
        }
    }
}
