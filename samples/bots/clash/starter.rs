// Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
use std::io;

fn read_numbers() -> Vec<i32> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2].
fn decide(view: &[Vec<i32>]) -> String {
    let neighbours = [("UP", view[1][2]), ("RIGHT", view[2][3]), ("DOWN", view[3][2]), ("LEFT", view[2][1])];
    match neighbours.iter().filter(|(_, cell)| *cell < 0).min_by_key(|(_, cell)| -cell) {
        // Text after a command shows in the viewer.
        Some((name, cell)) => format!("ATTACK {name} it has {} HP", -cell),
        None => "GUARD".to_string(), // Also: MOVE UP, SELFDESTRUCTION
    }
}

fn main() {
    while let [count] = read_numbers()[..] {
        eprintln!("{count} robots"); // Logs go to stderr; stdout is for commands only.
        for _ in 0..count {
            let view: Vec<Vec<i32>> = (0..5).map(|_| read_numbers()).collect();
            println!("{}", decide(&view));
        }
    }
}
