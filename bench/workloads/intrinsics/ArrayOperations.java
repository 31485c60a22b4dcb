package intrinsics;

import java.util.Arrays;

/** Copying, filling, comparing and hashing arrays. */
final class ArrayOperations {
    private ArrayOperations() {}

    static void addTo(Suite suite) {
        suite.group("arrays");
        suite.add("arraycopy(byte[])", in -> { while (in.more()) System.arraycopy(in.bytes, 0, in.byteOut, 0, in.n); });
        suite.add("arraycopy(int[])", in -> { while (in.more()) System.arraycopy(in.ints, 0, in.intOut, 0, in.n); });
        suite.add("arraycopy(Object[])", in -> { while (in.more()) System.arraycopy(in.objects, 0, in.objectOut, 0, in.n); });
        suite.add("copyOf(byte[])", in -> { while (in.more()) in.keep(Arrays.copyOf(in.bytes, in.n + 1)); });
        suite.add("copyOf(Object[])", in -> { while (in.more()) in.keep(Arrays.copyOf(in.objects, in.n + 1)); });
        suite.add("clone(long[])", in -> { while (in.more()) in.keep(in.longs.clone()); });
        suite.add("fill(byte[])", in -> { while (in.more()) Arrays.fill(in.byteOut, 0, in.n, (byte) 7); });
        suite.add("fill(int[])", in -> { while (in.more()) Arrays.fill(in.intOut, 7); });
        suite.add("fill(long[])", in -> { while (in.more()) Arrays.fill(in.longOut, 7); });
        suite.add("equals(byte[])", in -> { while (in.more()) in.keep(Arrays.equals(in.bytes, in.sameBytes)); });
        suite.add("equals(char[])", in -> { while (in.more()) in.keep(Arrays.equals(in.chars, in.sameChars)); });
        suite.add("equals(int[])", in -> { while (in.more()) in.keep(Arrays.equals(in.ints, in.sameInts)); });
        suite.add("mismatch(byte[])", in -> { while (in.more()) in.keep(Arrays.mismatch(in.bytes, in.nearBytes)); });
        suite.add("compare(int[])", in -> { while (in.more()) in.keep(Arrays.compare(in.ints, in.nearInts)); });
        suite.add("hashCode(byte[])", in -> { while (in.more()) in.keep(Arrays.hashCode(in.bytes)); });
        suite.add("hashCode(char[])", in -> { while (in.more()) in.keep(Arrays.hashCode(in.chars)); });
        suite.add("hashCode(int[])", in -> { while (in.more()) in.keep(Arrays.hashCode(in.ints)); });
    }
}
