// Checksums, deflation at each level, inflation in fragments, gzip and zip files.
package library;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

public class Zip {
    static byte[] inflateInFragments(byte[] packed, int length, int size) throws DataFormatException {
        Inflater inflater = new Inflater();
        byte[] out = new byte[size + 1];
        for (int in = 0, done = 0; !inflater.finished(); in += 100) {
            inflater.setInput(packed, in, Math.min(100, length - in));
            while (!inflater.needsInput() && !inflater.finished()) done += inflater.inflate(out, done, Math.min(333, out.length - done));
        }
        return Arrays.copyOf(out, inflater.getTotalOut());
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(9);
        byte[] data = new byte[40_000];
        for (int i = 0; i < data.length; i++) data[i] = i > 50 && i % 16 > 3 ? data[i - 50] : (byte) random.nextInt(40);
        for (Checksum checksum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            checksum.update(7);
            checksum.update(data, 3, 30_001);
            show(checksum.getClass().getSimpleName(), checksum.getValue());
        }
        for (int level : new int[] {0, 1, 6, 9}) {
            Deflater deflater = new Deflater(level);
            deflater.setInput(data);
            deflater.finish();
            byte[] packed = new byte[50_000];
            int length = deflater.deflate(packed);
            show("level", level, deflater.finished(), length < data.length, Arrays.equals(data, inflateInFragments(packed, length, data.length)));
        }
        attempt("not deflated", () -> inflateInFragments(new byte[] {1, 2, 3, 4}, 4, 10));

        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(data);
        }
        show("gzip", Arrays.equals(data, new GZIPInputStream(new ByteArrayInputStream(gzipped.toByteArray())).readAllBytes()));

        File file = new File("test.zip");
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file))) {
            out.putNextEntry(new ZipEntry("folder/é.bin"));
            out.write(data);
        }
        try (ZipFile zip = new ZipFile(file)) {
            ZipEntry entry = zip.getEntry("folder/é.bin");
            show("zip", entry.getSize(), entry.getCrc(), Arrays.equals(data, zip.getInputStream(entry).readAllBytes()));
        }
        show("deleted", file.delete());
    }
}
