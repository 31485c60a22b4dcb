package scalar;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Interprets a small bytecode with a switch in a loop. Its program adds up greatest common divisors. */
public class StackMachine {
    static final int PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, SUB = 4, REM = 5, JUMP = 6, JUMP_ZERO = 7, HALT = 8;
    static final int COUNT = 0, A = 1, B = 2, TOTAL = 3, OTHER = 4;
    static final int[] PROGRAM = {
        LOAD, COUNT, JUMP_ZERO, 45,
        LOAD, COUNT, STORE, A, LOAD, OTHER, STORE, B,
        LOAD, B, JUMP_ZERO, 29,
        LOAD, B, LOAD, A, LOAD, B, REM, STORE, B, STORE, A, JUMP, 12,
        LOAD, TOTAL, LOAD, A, ADD, STORE, TOTAL,
        LOAD, COUNT, PUSH, 1, SUB, STORE, COUNT, JUMP, 0,
        LOAD, TOTAL, HALT,
    };

    static long run(int[] code, long[] locals) {
        long[] stack = new long[16];
        int pc = 0, sp = 0;
        while (true) {
            switch (code[pc++]) {
                case PUSH -> stack[sp++] = code[pc++];
                case LOAD -> stack[sp++] = locals[code[pc++]];
                case STORE -> locals[code[pc++]] = stack[--sp];
                case ADD -> stack[--sp - 1] += stack[sp];
                case SUB -> stack[--sp - 1] -= stack[sp];
                case REM -> stack[--sp - 1] %= stack[sp];
                case JUMP -> pc = code[pc];
                case JUMP_ZERO -> pc = stack[--sp] == 0 ? code[pc] : pc + 1;
                case HALT -> {
                    return stack[sp - 1];
                }
                default -> throw new IllegalStateException("bad opcode at " + (pc - 1));
            }
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 7_400);
        Rng rng = new Rng(30);
        Checksum sum = new Checksum();
        for (int i = 0; i < rounds; i++) {
            sum.add(run(PROGRAM, new long[] {1000, 0, 0, 0, 1 + rng.nextInt(100_000)}));
        }
        sum.print();
    }
}
