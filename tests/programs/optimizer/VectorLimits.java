// A vectorized loop writes only what Java writes, reads no page that Java does not, and lets its arrays be moved.
package optimizer;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

public class VectorLimits {
    static final int SIZE = 256, ROUNDS = 2000, PAGE = 4096;

    static void addToOwn(byte[] owners, int owner, int[] ints, byte[] bytes) {
        for (int i = 0; i < owners.length; i++) {
            if (owners[i] == owner) {
                ints[i]++;
                bytes[i]++;
            }
        }
    }

    /** A store of a whole vector would undo some of the other thread's additions. */
    static void shareArrays() throws InterruptedException {
        byte[] owners = new byte[SIZE], bytes = new byte[SIZE];
        int[] ints = new int[SIZE];
        for (int i = 0; i < SIZE; i++) {
            owners[i] = (byte) (Integer.bitCount(i * 77) & 1);
        }
        Thread[] threads = new Thread[2];
        for (int t = 0; t < threads.length; t++) {
            int owner = t;
            threads[t] = new Thread() {
                @Override
                public void run() {
                    for (int round = 0; round < ROUNDS; round++) {
                        addToOwn(owners, owner, ints, bytes);
                    }
                }
            };
            threads[t].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(Arrays.toString(ints) + Arrays.toString(bytes));
    }

    static int endOfText(ByteBuffer buffer, int from) {
        for (int i = from; i < buffer.limit(); i++) {
            if (buffer.get(i) == 0) {
                return i;
            }
        }
        return -1;
    }

    /** The buffer's second page is beyond the end of its file, and reading that faults. */
    static void searchToEndOfFile() throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("text"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, 2 * PAGE);
            for (int i = 0; i < PAGE - 1; i++) {
                buffer.put(i, (byte) 'a');
            }
            file.truncate(PAGE);
            long ends = 0;
            for (int from = PAGE - 300; from < PAGE; from++) {
                ends += endOfText(buffer, from);
            }
            System.out.println(ends);
        }
    }

    static void filter(float[] in, float[] out, int taps) {
        for (int i = 0; i < out.length; i++) {
            float sum = 0;
            for (int j = 0; j < taps; j++) {
                sum += in[i + j];
            }
            out[i] += sum;
        }
    }

    static long total(byte[] bytes) {
        long total = 0;
        for (byte b : bytes) {
            total += b;
        }
        return total;
    }

    static void collectMeanwhile() throws InterruptedException {
        Thread collector = new Thread() {
            @Override
            public void run() {
                for (int i = 0; i < 10; i++) {
                    System.gc();
                }
            }
        };
        collector.start();
        long total = 0;
        for (int round = 0; round < 12; round++) {
            float[] in = new float[1020], out = new float[1000];
            byte[] bytes = new byte[70_001];
            Arrays.fill(in, round);
            Arrays.fill(bytes, (byte) (round - 128));
            filter(in, out, 20);
            total += total(bytes) + Arrays.hashCode(out);
        }
        collector.join();
        System.out.println(total);
    }

    public static void main(String[] args) throws Exception {
        shareArrays();
        searchToEndOfFile();
        collectMeanwhile();
    }
}
