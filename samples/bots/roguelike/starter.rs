// Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
use std::io;

const EXIT: i32 = 7; // Types 1 to 6 are monsters, and 8 to 11 are potions.

fn next_line() -> String {
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_default()
}

fn next_numbers() -> Vec<i32> {
    next_line().split_whitespace().flat_map(str::parse).collect()
}

fn main() {
    let _maze: Vec<String> = (0..20).map(|_| next_line()).collect(); // Rows of '.' and '#'.
    let _start_score = next_numbers()[0];

    while let [hp, _mp, x, y] = next_numbers()[..] {
        let _damages: Vec<i32> = (0..4).map(|_| next_numbers()[1]).collect();
        // Each entity is id, type, x, y, value.
        let entities: Vec<Vec<i32>> = (0..next_numbers()[0]).map(|_| next_numbers()).collect();
        let exits = entities.iter().filter(|entity| entity[1] == EXIT);
        let goal = exits.min_by_key(|exit| (exit[2] - x).abs() + (exit[3] - y).abs()).unwrap();
        eprintln!("{hp} HP"); // Logs go to stderr; stdout is for orders only.
        // Also: ATTACK id x y. Join orders with ';' to send a whole plan.
        println!("MOVE {} {} to the exit", goal[2], goal[3]);
    }
}
