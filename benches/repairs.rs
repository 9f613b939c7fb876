//! How often the true repair of a mistyped random cube is among the first proposals.
//!
//! `cargo bench --bench repairs [-- CUBES]`

use std::time::Instant;

use cubesift::StateReader;
use cubesift::cube::{CubieCube, Stickers};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

type Mistake = fn(&mut [u8], &mut ChaCha8Rng);

fn turn_face(stickers: &mut [u8], rng: &mut ChaCha8Rng) {
    let face = &mut stickers[9 * rng.random_range(0..6)..][..9];
    for _ in 0..rng.random_range(1..4) {
        let turned = [6, 3, 0, 7, 4, 1, 8, 5, 2].map(|place| face[place]);
        face.copy_from_slice(&turned);
    }
}

fn swap_stickers(stickers: &mut [u8], rng: &mut ChaCha8Rng) {
    loop {
        let (a, b) = (rng.random_range(0..54), rng.random_range(0..54));
        if stickers[a] != stickers[b] {
            return stickers.swap(a, b);
        }
    }
}

fn mistake_colour(stickers: &mut [u8], rng: &mut ChaCha8Rng) {
    stickers[rng.random_range(0..54)] = b"URFDLB"[rng.random_range(0..6)];
}

fn main() {
    let cubes = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(5000u32);
    let mistakes: [(&str, Mistake); 5] = [
        ("a face turned", turn_face),
        ("two stickers swapped", swap_stickers),
        ("a colour mistaken", mistake_colour),
        ("two faces turned", |stickers, rng| (0..2).for_each(|_| turn_face(stickers, rng))),
        ("two swaps", |stickers, rng| (0..2).for_each(|_| swap_stickers(stickers, rng))),
    ];
    let reader = StateReader::new(None);
    println!(
        "| Mistake | Cubes | Still solvable | True repair first | Among the first three | Time |"
    );
    println!("|---|---|---|---|---|---|");
    for (name, mistake) in mistakes {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut tried, mut unnoticed, mut first, mut top_three) = (0, 0, 0, 0);
        let start = Instant::now();
        while tried < cubes {
            let truth = Stickers::of(&CubieCube::random(&mut rng).to_perm(), 3).to_string();
            let mut typed = truth.clone().into_bytes();
            mistake(&mut typed, &mut rng);
            if typed == truth.as_bytes() {
                continue;
            }
            tried += 1;
            // A mistake that leaves a solvable cube counts as a miss.
            let Err(fault) = reader.read(&String::from_utf8_lossy(&typed)) else {
                unnoticed += 1;
                continue;
            };
            let repairs = fault.diagnosis.map(|diagnosis| diagnosis.repairs).unwrap_or_default();
            let rank = repairs.iter().position(|repair| repair.stickers.replace(' ', "") == truth);
            first += u32::from(rank == Some(0));
            top_three += u32::from(rank.is_some_and(|rank| rank < 3));
        }
        let share = |count: u32| format!("{:.1}%", 100.0 * f64::from(count) / f64::from(cubes));
        let [unnoticed, first, top_three] = [unnoticed, first, top_three].map(share);
        let each = start.elapsed() / cubes;
        println!("| {name} | {cubes} | {unnoticed} | {first} | {top_three} | {each:.1?} |");
    }
}
