package scalar;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Plays random games of Reversi on bitboards: shifts, masks and bit counts on longs. */
public class Reversi {
    static final long NOT_A = 0xFEFEFEFEFEFEFEFEL, NOT_H = 0x7F7F7F7F7F7F7F7FL;

    static long shift(long discs, int direction) {
        return switch (direction) {
            case 0 -> discs << 1 & NOT_A;
            case 1 -> discs >>> 1 & NOT_H;
            case 2 -> discs << 8;
            case 3 -> discs >>> 8;
            case 4 -> discs << 9 & NOT_A;
            case 5 -> discs << 7 & NOT_H;
            case 6 -> discs >>> 7 & NOT_A;
            default -> discs >>> 9 & NOT_H;
        };
    }

    static long moves(long mine, long theirs) {
        long moves = 0;
        for (int direction = 0; direction < 8; direction++) {
            long run = shift(mine, direction) & theirs;
            for (int i = 0; i < 5; i++) {
                run |= shift(run, direction) & theirs;
            }
            moves |= shift(run, direction);
        }
        return moves & ~(mine | theirs);
    }

    static long flips(long move, long mine, long theirs) {
        long flips = 0;
        for (int direction = 0; direction < 8; direction++) {
            long run = 0, square = shift(move, direction);
            while ((square & theirs) != 0) {
                run |= square;
                square = shift(square, direction);
            }
            if ((square & mine) != 0) {
                flips |= run;
            }
        }
        return flips;
    }

    static int play(Rng rng) {
        long mine = 0x0000000810000000L, theirs = 0x0000001008000000L;
        for (int passes = 0; passes < 2; ) {
            long moves = moves(mine, theirs);
            passes = moves == 0 ? passes + 1 : 0;
            for (int skip = rng.nextInt(Long.bitCount(moves)); skip > 0; skip--) {
                moves &= moves - 1;
            }
            long move = Long.lowestOneBit(moves), flips = flips(move, mine, theirs), next = theirs ^ flips;
            theirs = mine | move | flips;
            mine = next;
        }
        return Long.bitCount(mine) - Long.bitCount(theirs);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 150_000);
        Rng rng = new Rng(31);
        Checksum sum = new Checksum();
        for (int game = 0; game < rounds; game++) {
            sum.add(play(rng));
        }
        sum.print();
    }
}
