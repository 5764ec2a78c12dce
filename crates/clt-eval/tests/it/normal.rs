//! Normally distributed data.

use crate::support::{World, refusal};

#[test]
fn it_is_normally_distributed() {
    let values = World::default().reals("float2[10000] = normal(3, 2)");
    let mean_of = |each: &dyn Fn(f64) -> f64| values.iter().map(|value| each((value - 3.0) / 2.0)).sum::<f64>() / 2e4;
    assert!(mean_of(&|z| z).abs() < 0.03);
    assert!((mean_of(&|z| z * z) - 1.0).abs() < 0.04);
    assert!((mean_of(&|z| f64::from(z.abs() < 1.0)) - 0.6827).abs() < 0.015);
    assert!((mean_of(&|z| f64::from(z.abs() > 2.0)) - 0.0455).abs() < 0.006);
    assert!((values.chunks(2).map(|pair| (pair[0] - 3.0) * (pair[1] - 3.0)).sum::<f64>() / 4e4).abs() < 0.04);
}

#[test]
fn its_bits_never_change() {
    let mut world = World::default();
    let values = world.reals("double[1000] = normal(0, 1)");
    let digest = values.iter().fold(0u64, |digest, value| digest.rotate_left(7) ^ value.to_bits());
    assert_eq!(digest, 16_902_667_033_165_347_157);
    world.threads = Some(3);
    assert_eq!(world.reals("double[1000] = normal(0, 1)"), values);
    assert_eq!(world.reals("double[9] = normal(0, 0) + random(1, 2)"), world.reals("double[9] = random(1, 2)"));
}

#[test]
fn it_is_finite_or_a_mistake() {
    let world = World::default();
    assert!(world.reals("half[99] = normal(0, 60000)").iter().all(|value| value.is_finite()));
    assert!(world.recurrence("int[9] = int(normal(0, 100))").is_ok());
    for data in ["normal(0, -1)", "normal(nan, 1)", "normal(0, inf)"] {
        assert!(refusal(world.recurrence(&format!("float[4] = {data}"))).contains("no such normal distribution"));
    }
    assert!(refusal(world.recurrence("int[4] = normal(0, 9)")).contains("not a whole number"));
    assert!(refusal(world.value("normal(0, 1)")).contains("makes data"));
}
