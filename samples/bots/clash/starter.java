// Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
import java.io.*;

class Player {
    static final String[] NAMES = {"UP", "RIGHT", "DOWN", "LEFT"};
    static final int[] DX = {0, 1, 0, -1}, DY = {-1, 0, 1, 0};

    // view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2].
    static String decide(int[][] view) {
        String command = "GUARD"; // Also: MOVE UP, SELFDESTRUCTION
        int weakest = 1000;
        for (int way = 0; way < 4; way++) {
            int hp = -view[2 + DY[way]][2 + DX[way]];
            if (hp <= 0 || hp >= weakest) continue;
            weakest = hp;
            // Text after a command shows in the viewer. The first + of strings can take Java 50 ms, so avoid it.
            command = String.join(" ", "ATTACK", NAMES[way], "it has", String.valueOf(hp), "HP");
        }
        return command;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        while (in.nextToken() != StreamTokenizer.TT_EOF) {
            int count = (int) in.nval;
            System.err.printf("%d robots%n", count); // Logs go to stderr; stdout is for commands only.
            for (int robot = 0; robot < count; robot++) {
                int[][] view = new int[5][5];
                for (int cell = 0; cell < 25; cell++) {
                    in.nextToken();
                    view[cell / 5][cell % 5] = (int) in.nval;
                }
                System.out.println(decide(view));
            }
        }
    }
}
