// The methods of the box classes that compilers replace with single instructions.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class BitMethods {
    static void ints(int a) {
        show("int", a, Integer.bitCount(a), Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a),
            Integer.reverse(a), Integer.reverseBytes(a), Integer.rotateLeft(a, 5), Integer.rotateRight(a, a),
            Integer.compareUnsigned(a, 7), Integer.divideUnsigned(a, 7), Integer.remainderUnsigned(a, -7),
            Short.reverseBytes((short) a), (int) Character.reverseBytes((char) a));
    }

    static void longs(long a) {
        show("long", a, Long.bitCount(a), Long.numberOfLeadingZeros(a), Long.numberOfTrailingZeros(a),
            Long.reverse(a), Long.reverseBytes(a), Long.rotateLeft(a, 37), Long.signum(a),
            Long.compareUnsigned(a, 7), Long.divideUnsigned(a, 7), Math.multiplyHigh(a, -3L << 50));
    }

    static void bits(float f, double d) {
        show("bits", Float.floatToIntBits(f), Double.doubleToLongBits(d),
            Float.intBitsToFloat(Float.floatToRawIntBits(f) ^ Integer.MIN_VALUE),
            Double.longBitsToDouble(Double.doubleToRawLongBits(d) ^ Long.MIN_VALUE));
    }

    public static void main(String[] args) {
        while (rounds(150)) {
            for (int a : Edges.INTS) ints(a);
            for (long a : Edges.LONGS) longs(a);
            for (int i = 0; i < Edges.FLOATS.length; i++) bits(Edges.FLOATS[i], Edges.DOUBLES[i]);
            float f = Float.intBitsToFloat(0x7fc01234);
            double d = Double.longBitsToDouble(0x7ff8000000001234L);
            show("NaN payload", Float.floatToRawIntBits(f), Float.floatToIntBits(f),
                Double.doubleToRawLongBits(d), Double.doubleToLongBits(d));
        }
    }
}
