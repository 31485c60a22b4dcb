// Soft references are cleared before memory runs out.
// @flags -Xmx32m
package gc;

import static support.Rounds.show;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

public class SoftReferences {
    public static void main(String[] args) {
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            byte[] block = new byte[100_000];
            block[99_999] = (byte) i;
            cache.add(new SoftReference<>(block));
        }
        int cleared = 0, damaged = 0;
        for (int i = 0; i < cache.size(); i++) {
            byte[] block = cache.get(i).get();
            if (block == null) cleared++;
            else if (block[99_999] != (byte) i) damaged++;
        }
        show("most are cleared, none damaged", cleared > 650, damaged);
    }
}
