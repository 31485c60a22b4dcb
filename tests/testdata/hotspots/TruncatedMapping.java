// Touching a mapped file past its new end throws an InternalError. It may come late, so each access is followed by calls.
package hotspots;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

public class TruncatedMapping {
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    static final int PAGE = 1 << 16;
    static final byte[] BYTES = new byte[300];
    static final byte[] STORED = {1, 2, 0, ~2, ~0, 7, 7};
    static final Inflater INFLATER = new Inflater(true);
    static final Deflater DEFLATER = new Deflater();
    static long sum;

    interface Access { void at(ByteBuffer buffer, int i); }

    static class Definer extends ClassLoader implements Access {
        public void at(ByteBuffer buffer, int i) {
            try {
                defineClass(null, buffer.slice(i, 20), null);
            } catch (ClassFormatError e) {
                sum++;
            }
        }
    }

    static void inflate(ByteBuffer from, ByteBuffer to) {
        INFLATER.reset();
        INFLATER.setInput(from);
        try {
            INFLATER.inflate(to);
        } catch (DataFormatException e) {
            sum++;
        }
    }

    static String outcome(Access access, ByteBuffer buffer, int i) {
        try {
            for (int n = 0; n < 1000; n++) {
                access.at(buffer, i);
                Thread.yield();
            }
            return "done";
        } catch (InternalError e) {
            return e.getMessage().contains("unsafe memory access operation") ? "InternalError" : e.toString();
        }
    }

    public static void main(String[] args) throws Exception {
        Map<String, Access> accesses = new LinkedHashMap<>();
        accesses.put("get", (b, i) -> sum += BYTES[b.get(i) & 0xff]);
        accesses.put("getChar", (b, i) -> sum += b.getChar(i));
        accesses.put("getShort", (b, i) -> sum += b.getShort(i));
        accesses.put("getInt", (b, i) -> sum += b.getInt(i));
        accesses.put("getLong", (b, i) -> sum += b.getLong(i + 1));
        accesses.put("getDouble", (b, i) -> sum += (long) b.getDouble(i));
        accesses.put("put", (b, i) -> b.put(i, (byte) 7));
        accesses.put("putShort", (b, i) -> b.putShort(i, (short) 700));
        accesses.put("putInt", (b, i) -> b.putInt(i, 70000));
        accesses.put("putLong", (b, i) -> b.putLong(i, sum));
        accesses.put("putFloat", (b, i) -> b.putFloat(i, sum));
        accesses.put("getVolatile", (b, i) -> sum += (int) INTS.getVolatile(b, i));
        accesses.put("setVolatile", (b, i) -> LONGS.setVolatile(b, i, sum));
        accesses.put("compareAndSet", (b, i) -> sum += INTS.compareAndSet(b, i, 0, 0) ? 1 : 0);
        accesses.put("getAndAdd", (b, i) -> sum += (long) LONGS.getAndAdd(b, i, 1L));
        accesses.put("loop", (b, i) -> { for (int j = 0; j < 100; j++) sum += b.get(i + j); });
        accesses.put("mismatch", (b, i) -> sum += b.slice(i, 300).mismatch(ByteBuffer.wrap(BYTES)));
        accesses.put("swapping get", (b, i) -> b.slice(i, 300).order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(new int[70]));
        accesses.put("bulk get", (b, i) -> b.get(i, BYTES));
        accesses.put("bulk put", (b, i) -> b.put(i, BYTES));
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            for (int length : new int[] {40, 9000}) { // machine code may leave long inputs to Go
                accesses.put(checksum.getClass().getName() + length, (b, i) -> checksum.update(b.slice(i, length)));
            }
        }
        accesses.put("inflate from", (b, i) -> inflate(b.slice(i, 20), ByteBuffer.allocate(20)));
        accesses.put("inflate into", (b, i) -> inflate(ByteBuffer.wrap(STORED), b.slice(i, 20)));
        accesses.put("dictionary", (b, i) -> {
            INFLATER.reset();
            INFLATER.setDictionary(b.slice(i, 20));
        });
        accesses.put("deflate", (b, i) -> {
            DEFLATER.reset();
            DEFLATER.setInput(b.slice(i, 20));
            DEFLATER.finish();
            DEFLATER.deflate(new byte[50]);
        });
        accesses.put("defineClass", new Definer());

        try (FileChannel file = FileChannel.open(Path.of("mapped"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, 2 * PAGE).order(ByteOrder.nativeOrder());
            file.truncate(PAGE);
            accesses.forEach((name, access) -> {
                String cold = outcome(access, buffer, PAGE);
                for (int i = 0; i < 6000; i++) access.at(buffer, 8 * (i & 63));
                System.out.println(name + ": " + cold + ", " + outcome(access, buffer, PAGE) + ", " + outcome(access, buffer, 0));
            });
        }
    }
}
