// Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
#include <iostream>
#include <string>

struct Step { const char* name; int dx, dy; };
const Step STEPS[] = {{"UP", 0, -1}, {"RIGHT", 1, 0}, {"DOWN", 0, 1}, {"LEFT", -1, 0}};

// view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2].
std::string decide(const int view[5][5]) {
    std::string command = "GUARD";  // Also: MOVE UP, SELFDESTRUCTION
    int weakest = 1000;
    for (const Step& step : STEPS) {
        int hp = -view[2 + step.dy][2 + step.dx];
        if (hp <= 0 || hp >= weakest) continue;
        weakest = hp;
        // Text after a command shows in the viewer.
        command = std::string("ATTACK ") + step.name + " it has " + std::to_string(hp) + " HP";
    }
    return command;
}

int main() {
    for (int count; std::cin >> count;) {
        std::cerr << count << " robots\n";  // Logs go to stderr; stdout is for commands only.
        for (int robot = 0; robot < count; robot++) {
            int view[5][5];
            for (auto& row : view)
                for (int& cell : row) std::cin >> cell;
            std::cout << decide(view) << std::endl;
        }
    }
}
