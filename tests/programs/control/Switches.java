// tableswitch and lookupswitch at the ends of their ranges, with holes, fall-through, strings and enums.
package control;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class Switches {
    enum Suit { CLUBS, HEARTS, SPADES }

    static int table(int key) {
        int result = 0;
        switch (key) {
            case -2: result += 1;
            case -1: result += 2; break;
            case 0: return 4;
            case 2: result += 8;
            default: result += 16;
            case 3: result += 32;
        }
        return result;
    }

    static int tableAtMax(int key) {
        return switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
    }

    static int tableAtMin(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1 -> 2;
            case Integer.MIN_VALUE + 2 -> 3;
            default -> 0;
        };
    }

    static int lookup(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -129 -> 2;
            case -7 -> 3;
            case 0, 1000 -> 4;
            case 31 -> 5;
            case 128 -> 6;
            case 65535 -> 7;
            case 0x12345678 -> 8;
            case Integer.MAX_VALUE -> 9;
            default -> 0;
        };
    }

    static int onlyDefault(int key) {
        switch (key) {
            default: return key;
        }
    }

    // "Aa", "BB" and "C#" have the same hash code.
    static int named(String name, Suit suit) {
        return switch (name) {
            case "Aa" -> 10;
            case "BB" -> 20;
            default -> 30;
        } + switch (suit) {
            case CLUBS -> 1;
            case HEARTS, SPADES -> 2;
        };
    }

    public static void main(String[] args) {
        while (rounds(100)) {
            for (int edge : Edges.INTS) {
                for (int key : new int[] {edge - 1, edge, edge + 1}) {
                    show("key", key, table(key), tableAtMax(key), tableAtMin(key), lookup(key), onlyDefault(key));
                }
            }
            show("named", named("Aa", Suit.CLUBS), named("BB", Suit.HEARTS), named("C#", Suit.SPADES));
        }
    }
}
