package intrinsics;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import support.Checksum;
import support.Data;

/** The operands of one size, and the control of the loop that repeats an operation on them. */
final class Input {
    final int n;
    /** A "same" operand is equal to its namesake, and a "near" one differs in its last element. */
    byte[] bytes, sameBytes, nearBytes, asciiBytes, utf8Bytes, base64Bytes, sealed;
    char[] chars, sameChars, latinChars;
    int[] ints, sameInts, nearInts;
    long[] longs, otherLongs;
    float[] floats;
    double[] reals, fractions, positives;
    Object[] objects;
    ByteBuffer direct;
    /** Both strings end in "#!", and have neither character elsewhere. The wide one is not Latin-1. */
    String latin, sameLatin, nearLatin, wide, sameWide, nearWide, latinEnd, wideEnd;
    BigInteger big, otherBig, exponent;

    byte[] byteOut;
    char[] charOut;
    int[] intOut;
    long[] longOut;
    float[] floatOut;
    double[] realOut;
    Object[] objectOut;

    /** Reading it keeps a compiler from moving the operation out of its loop. */
    private volatile int calls;
    private int done;
    private long number;
    private Object object;

    Input(int n) {
        this.n = n;
        Data data = new Data(n);
        bytes = data.bytes(n, -128, 128);
        sameBytes = bytes.clone();
        nearBytes = bytes.clone();
        nearBytes[n - 1]++;
        base64Bytes = Base64.getEncoder().encode(bytes);
        direct = ByteBuffer.allocateDirect(n).put(bytes);
        ints = data.ints(n, -1_000_000_000, 1_000_000_000);
        sameInts = ints.clone();
        nearInts = ints.clone();
        nearInts[n - 1]++;
        longs = data.longs(n, 64);
        otherLongs = data.longs(n, 64);
        floats = data.floats(n, -100, 100);
        fractions = data.doubles(n);
        reals = Arrays.stream(data.doubles(n)).map(x -> 20 * x - 10).toArray();
        positives = Arrays.stream(data.doubles(n)).map(x -> 1000 * x + 0.001).toArray();
        objects = Arrays.stream(ints).boxed().toArray();

        latin = new String(data.text(n - 2, "eeettaaooiinnsshrdlcumwfgypb    "), StandardCharsets.ISO_8859_1).concat("#!");
        wide = latin.replace('e', '\u0435').replace(latin.charAt(0), '\u0416');
        latinChars = latin.toCharArray();
        chars = wide.toCharArray();
        sameChars = chars.clone();
        sameLatin = new String(latinChars);
        sameWide = new String(chars);
        nearLatin = latin.replace('!', '?');
        nearWide = wide.replace('!', '?');
        latinEnd = latin.substring(n - 4);
        wideEnd = wide.substring(n - 4);
        asciiBytes = latin.getBytes(StandardCharsets.UTF_8);
        utf8Bytes = wide.getBytes(StandardCharsets.UTF_8);

        big = new BigInteger(1, bytes);
        otherBig = new BigInteger(1, data.bytes(n, -128, 128));
        exponent = big.shiftRight(7 * n).setBit(n - 1);
        clear();
    }

    /** Forgets the results so far, so that an operation cannot pass on those of another. */
    void clear() {
        byteOut = new byte[2 * n + 16];
        charOut = new char[n];
        intOut = new int[n];
        longOut = new long[n];
        floatOut = new float[n];
        realOut = new double[n];
        objectOut = new Object[n];
        number = 0;
        object = null;
    }

    void start(int calls) {
        this.calls = calls;
        done = 0;
    }

    boolean more() {
        return done++ < calls;
    }

    void keep(long result) {
        number = result;
    }

    void keep(boolean result) {
        number = result ? 1 : 0;
    }

    /** Keeps only the last, or a collector's write barrier would be timed too. */
    void keep(Object result) {
        if (done == calls) {
            object = result;
        }
    }

    /** Sums up what was kept, and what was written to the arrays for output. */
    Checksum results() {
        Checksum sum = new Checksum();
        sum.add(number);
        for (Object result : new Object[] {object, byteOut, charOut, intOut, longOut, floatOut, realOut, objectOut}) {
            sum.add(Arrays.deepHashCode(new Object[] {result}));
        }
        return sum;
    }
}
