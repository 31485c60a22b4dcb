// Inflater, Deflater and the checksums, on arrays and on direct buffers.
package files;

import static support.Rounds.*;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.*;

public class Compression {
    static ByteBuffer buffer(boolean direct, int size) {
        return (direct ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size)).position(3);
    }

    static ByteBuffer holding(boolean direct, byte[] data) {
        return buffer(direct, data.length + 3).put(data).position(3);
    }

    public static void main(String[] args) throws Exception {
        byte[] data = new byte[20_000], dictionary = "abcdabcd".getBytes();
        Random random = new Random(3);
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) ('a' + random.nextInt(4));
        }
        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
            sum.update(0xff);
            sum.update(data, 1, 9_000);
            sum.update(holding(true, data));
            sum.update(data, 0, 0);
            show("checksum", sum.getValue());
        }
        for (int kind = 0; kind < 4; kind++) {
            boolean in = kind < 2, out = kind % 2 == 0;
            Deflater deflater = new Deflater(1);
            deflater.setDictionary(holding(in, dictionary));
            deflater.setInput(holding(in, data));
            ByteBuffer packed = buffer(out, 30_000), unpacked = buffer(in, 30_000);
            deflater.deflate(packed);
            deflater.setLevel(9);
            deflater.setStrategy(Deflater.FILTERED);
            deflater.deflate(packed);
            deflater.finish();
            show("deflate", deflater.deflate(packed), deflater.finished(), deflater.getAdler(), packed.flip().position(3).hashCode());
            deflater.end();

            Inflater inflater = new Inflater();
            inflater.setInput(packed);
            show("inflate", inflater.inflate(unpacked), inflater.needsDictionary(), inflater.getAdler());
            attempt("wrong dictionary", () -> inflater.setDictionary(data));
            inflater.setDictionary(holding(in, dictionary));
            show("inflate", inflater.inflate(unpacked), inflater.finished(), unpacked.flip().position(3).equals(ByteBuffer.wrap(data)));
            inflater.reset();
            inflater.setInput(Arrays.copyOf(data, 10));
            attempt("corrupt", () -> inflater.inflate(new byte[10]));
            show("consumed", inflater.getBytesRead());
            inflater.end();
        }
        attempt("level", () -> new Deflater(10));
    }
}
