// clone makes a shallow, separate copy of an array or a Cloneable, and refuses other objects.
package arrays;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.util.Arrays;

public class Cloning {
    static class Plain {
        byte small = -3;
        long large = 1L << 40;
        int[] shared = {1};

        Plain copy() throws CloneNotSupportedException {
            return (Plain) clone();
        }
    }

    static class Copyable extends Plain implements Cloneable {
        double extra = 2.5;
    }

    static void arrays(int length) {
        byte[] bytes = new byte[length];
        long[] longs = new long[length];
        Object[] strings = new String[length];
        for (int i = 0; i < length; i++) {
            longs[i] = bytes[i] = (byte) ~i;
            strings[i] = "s";
        }
        byte[] copy = bytes.clone();
        Arrays.fill(bytes, (byte) 0);
        show("arrays", copy, longs.clone(), strings.clone(), strings.clone().getClass().getName(), copy != bytes);
    }

    static void object(Plain original) {
        try {
            Copyable copy;
            synchronized (original) {
                copy = (Copyable) original.copy();
                show("the lock is not copied", Thread.holdsLock(copy));
            }
            original.large++;
            show("object", copy.small, copy.large, copy.extra, copy.shared == original.shared);
        } catch (CloneNotSupportedException e) {
            show("refused", e.getMessage());
        }
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (int length : new int[] {0, 1, 7, 8, 9, 33}) {
                arrays(length);
            }
            object(new Copyable());
            object(new Plain());
        }
    }
}
