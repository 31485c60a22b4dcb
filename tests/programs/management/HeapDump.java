// HotSpotDiagnosticMXBean.dumpHeap writes a file in which a reader of HPROF finds the program's objects.
// @gcstress 100000
// @host Reading the dump takes too long.
package management;

import static support.Rounds.attempt;
import static support.Rounds.show;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

public class HeapDump {
    static class Base {
        byte small = -2;
        long wide = 1L << 40;
    }

    static class Subject extends Base {
        static int counter = 77;
        char letter = 'é';
        double ratio = 0.25;
        short[] numbers = {1, -2, 300};
        Base[] others = {new Base(), null};
    }

    static final int OBJECT = 2;
    static final int[] SIZES = {0, 0, 0, 0, 1, 2, 4, 8, 1, 2, 4, 8};

    record Field(long name, int type) {}

    record Type(long parent, List<Field> fields, Map<Long, Long> statics) {}

    /** Where the values of an object start. For an array of primitives, type is that of its elements. */
    record Item(int tag, long type, int start, int length) {}

    static ByteBuffer in;
    static final Map<Long, Integer> texts = new HashMap<>();
    static final Map<Long, Long> names = new HashMap<>(), methods = new HashMap<>();
    static final Map<Long, Type> types = new HashMap<>();
    static final Map<Long, Item> items = new HashMap<>();
    static final Map<Integer, List<Long>> traces = new HashMap<>();
    static final Map<Long, int[]> locals = new HashMap<>();
    static final Set<Long> roots = new HashSet<>();

    static long value(int type) {
        return switch (SIZES[type]) {
            case 1 -> in.get();
            case 2 -> in.getShort();
            case 4 -> in.getInt();
            default -> in.getLong();
        };
    }

    static long id() { return value(OBJECT); }

    static void skip(int bytes) { in.position(in.position() + bytes); }

    static String text(long id) {
        int start = texts.get(id);
        return new String(in.array(), start + SIZES[OBJECT], in.getInt(start - 4) - SIZES[OBJECT]);
    }

    static void read(Path file) throws IOException {
        in = ByteBuffer.wrap(Files.readAllBytes(file));
        show("format", new String(in.array(), 0, 18));
        SIZES[OBJECT] = in.position(19).getInt();
        skip(8);
        for (int tag = 0; tag != 0x2c; ) {
            tag = in.get();
            skip(4);
            int length = in.getInt(), start = in.position();
            switch (tag) {
                case 1 -> texts.put(id(), start);
                case 2 -> { skip(4); long type = id(); skip(4); names.put(type, id()); }
                case 4 -> methods.put(id(), id());
                case 5 -> {
                    skip(4);
                    List<Long> frames = traces.computeIfAbsent(in.getInt(), thread -> new ArrayList<>());
                    for (int n = in.getInt(); n > 0; n--) frames.add(id());
                }
                case 0x1c -> { while (in.position() < start + length) readEntry(in.get() & 0xff, id()); }
                default -> {}
            }
            in.position(start + length);
        }
        show("bytes after the end", in.remaining());
    }

    static void readEntry(int tag, long id) {
        if (tag < 0x20 || tag == 0xff) {
            roots.add(id);
            if (tag == 3) locals.put(id, new int[] {in.getInt(), in.getInt()});
            skip(tag == 1 ? SIZES[OBJECT] : tag == 2 || tag == 8 ? 8 : 0);
            return;
        }
        skip(4);
        if (tag == 0x20) {
            Type type = new Type(id(), new ArrayList<>(), new HashMap<>());
            skip(5 * SIZES[OBJECT] + 4 + 2);
            for (int n = in.getChar(); n > 0; n--) type.statics.put(id(), value(in.get()));
            for (int n = in.getChar(); n > 0; n--) type.fields.add(new Field(id(), in.get()));
            types.put(id, type);
            return;
        }
        long type = tag == 0x21 ? id() : 0;
        int length = in.getInt();
        type = tag == 0x22 ? id() : tag == 0x23 ? in.get() : type;
        items.put(id, new Item(tag, type, in.position(), length));
        skip(length * (tag == 0x21 ? 1 : SIZES[tag == 0x22 ? OBJECT : (int) type]));
    }

    static Object describe(int type, long value) {
        if (type != OBJECT || value == 0) return type == 7 ? (Object) Double.longBitsToDouble(value) : value;
        Item item = items.get(value);
        int resume = in.position();
        in.position(item.start);
        Map<String, Object> contents = new TreeMap<>();
        if (item.tag == 0x21) {
            for (Type t = types.get(item.type); t != null; t = types.get(t.parent)) {
                for (Field f : t.fields) contents.put(text(f.name), describe(f.type, value(f.type)));
            }
        } else {
            int element = item.tag == 0x22 ? OBJECT : (int) item.type;
            for (int i = 0; i < item.length; i++) contents.put(Integer.toString(i), describe(element, value(element)));
        }
        in.position(resume);
        return (item.tag == 0x23 ? "type " + item.type : text(names.get(item.type))) + contents;
    }

    static Subject dumpWhileHolding(HotSpotDiagnosticMXBean bean, String file) throws IOException {
        Subject held = new Subject();
        new Subject().ratio = 1;
        bean.dumpHeap(file, true);
        return held;
    }

    public static void main(String[] args) throws IOException {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        Path file = Path.of("the heap.hprof");
        dumpWhileHolding(bean, file.toString());
        show("permissions", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
        long size = Files.size(file);
        attempt("again", () -> bean.dumpHeap(file.toString(), false));
        Files.createSymbolicLink(Path.of("link.hprof"), Path.of("absent.hprof"));
        attempt("through a link", () -> bean.dumpHeap("link.hprof", false));
        attempt("in no folder", () -> bean.dumpHeap("absent/heap.hprof", false));
        show("untouched", Files.size(file) == size, Files.exists(Path.of("absent.hprof")));

        read(file);
        long subject = names.keySet().stream().filter(type -> text(names.get(type)).equals("management/HeapDump$Subject")).findAny().get();
        types.get(subject).statics.forEach((name, value) -> { if (!text(name).startsWith("<")) show("static", text(name), value); });
        items.forEach((id, item) -> {
            if (item.tag != 0x23 && item.type == subject) {
                int[] place = locals.get(id);
                show("instance", describe(OBJECT, id), text(methods.get(traces.get(place[0]).get(place[1]))));
            }
        });
        roots.removeIf(id -> id == 0 || items.containsKey(id) || types.containsKey(id));
        show("roots that lead nowhere", roots.size());
    }
}
