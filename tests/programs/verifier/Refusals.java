// Code that is not type safe is refused every time, with the same first line as on HotSpot.
package verifier;

import support.BytesLoader;

public class Refusals {
    static class Sound {
        static int negate(int x) {
            return -x;
        }
    }

    interface Action {
        void run() throws Exception;
    }

    static void attempt(String label, Action action) {
        try {
            action.run();
            System.out.println(label + ": accepted");
        } catch (Throwable e) {
            System.out.println(label + ": " + e.toString().lines().findFirst().get());
        }
    }

    /** Initializes a copy of Sound that has the given version, and another instruction in place of its ineg. */
    static void initializeChanged(int version, int opcode) throws Exception {
        byte[] bytes = BytesLoader.bytesOf("verifier.Refusals$Sound");
        bytes[7] = (byte) version;
        bytes[new String(bytes, "ISO-8859-1").indexOf("\u001a\u0074\u00ac") + 1] = (byte) opcode;
        BytesLoader loader = new BytesLoader("changed", "none");
        Class.forName(loader.define(null, bytes).getName(), true, loader);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) {
            attempt("operand", () -> BadOperand.run());
            attempt("subroutine", () -> BadSubroutine.run());
            attempt("constructor", () -> new BadConstructor());
            attempt("protected", () -> BadProtected.run(null));
        }
        int nop = 0x00, pop = 0x57, dup = 0x59, fneg = 0x76, ireturn = 0xac;
        for (int version : new int[] {49, 50, 52}) {
            for (int opcode : new int[] {nop, pop, dup, fneg, ireturn}) {
                attempt("version " + version + " opcode " + opcode, () -> initializeChanged(version, opcode));
            }
        }
    }
}
