import java.lang.foreign.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.Arrays;

public class Segments {
    public static void main(String[] args) throws Exception {
        for (Arena arena : new Arena[] {Arena.ofConfined(), Arena.ofShared(), Arena.ofAuto(), Arena.global()}) {
            MemorySegment segment = arena.allocate(64, 32);
            for (int i = 0; i < 16; i++) segment.setAtIndex(ValueLayout.JAVA_INT, i, i * i);
            MemorySegment copy = MemorySegment.ofArray(new int[16]).copyFrom(segment);
            segment.asSlice(48).fill((byte) -1);
            System.out.println(segment.address() % 32 + " " + segment.mismatch(copy) + " " + Arrays.toString(segment.toArray(ValueLayout.JAVA_LONG)));
            try {
                arena.close();
                segment.get(ValueLayout.JAVA_BYTE, 0);
            } catch (IllegalStateException | UnsupportedOperationException e) {
                System.out.println(e);
            }
        }
        Path file = Files.createTempFile("segment", null);
        try (Arena arena = Arena.ofShared(); FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MemorySegment mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, 4, arena);
            mapped.set(ValueLayout.JAVA_INT, 0, 0x64636261);
            mapped.force();
            System.out.println(Files.readString(file));
        } finally {
            Files.delete(file);
        }
    }
}
