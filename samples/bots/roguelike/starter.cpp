// Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
#include <cstdlib>
#include <iostream>
#include <string>

const int EXIT = 7;  // Types 1 to 6 are monsters, and 8 to 11 are potions.

int main() {
    std::string maze[20];  // maze[y][x] is '.' or '#'.
    for (std::string& row : maze) std::cin >> row;
    int startScore;
    std::cin >> startScore;

    for (int hp, mp, x, y; std::cin >> hp >> mp >> x >> y;) {
        int damages[4], id, count;
        for (int& damage : damages) std::cin >> id >> damage;
        std::cin >> count;
        int goalX = x, goalY = y, nearest = 1000;
        for (int i = 0; i < count; i++) {
            int type, entityX, entityY, value;
            std::cin >> id >> type >> entityX >> entityY >> value;
            int distance = std::abs(entityX - x) + std::abs(entityY - y);
            if (type != EXIT || distance >= nearest) continue;
            nearest = distance, goalX = entityX, goalY = entityY;
        }
        std::cerr << hp << " HP\n";  // Logs go to stderr; stdout is for orders only.
        // Also: ATTACK id x y. Join orders with ';' to send a whole plan.
        std::cout << "MOVE " << goalX << ' ' << goalY << " to the exit" << std::endl;
    }
}
