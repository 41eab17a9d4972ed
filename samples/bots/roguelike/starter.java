// Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
import java.util.Scanner;

class Player {
    static final int EXIT = 7; // Types 1 to 6 are monsters, and 8 to 11 are potions.

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String[] maze = new String[20]; // maze[y].charAt(x) is '.' or '#'.
        for (int y = 0; y < 20; y++) maze[y] = in.next();
        int startScore = in.nextInt();

        while (in.hasNextInt()) {
            int hp = in.nextInt(), mp = in.nextInt(), x = in.nextInt(), y = in.nextInt();
            int[] damages = new int[4];
            for (int i = 0; i < 4; i++) damages[in.nextInt()] = in.nextInt();
            int goalX = x, goalY = y, nearest = 1000;
            for (int count = in.nextInt(); count > 0; count--) {
                int id = in.nextInt(), type = in.nextInt(), atX = in.nextInt(), atY = in.nextInt(), value = in.nextInt();
                int distance = Math.abs(atX - x) + Math.abs(atY - y);
                if (type != EXIT || distance >= nearest) continue;
                nearest = distance;
                goalX = atX;
                goalY = atY;
            }
            System.err.printf("%d HP%n", hp); // Logs go to stderr; stdout is for orders only.
            // Also: ATTACK id x y. Join orders with ';' to send a whole plan.
            System.out.printf("MOVE %d %d to the exit%n", goalX, goalY);
        }
    }
}
