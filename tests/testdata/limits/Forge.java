// Writes class files of version 49, which need no stack maps.
package limits;

import java.io.*;
import java.util.*;

class Forge {
    static final int CLASS = 0x21, INTERFACE = 0x601;

    /** Bytes, which are appended in the order of class files. */
    static class Bytes extends ByteArrayOutputStream {
        Bytes u1(int... values) {
            for (int v : values) write(v);
            return this;
        }

        Bytes u2(int... values) {
            for (int v : values) u1(v >> 8, v);
            return this;
        }

        Bytes add(Bytes other) {
            write(other.buf, 0, other.count);
            return this;
        }

        Bytes sized(Bytes other) { return u2(other.size() >> 16, other.size()).add(other); }
    }

    private final Bytes pool = new Bytes(), header = new Bytes(), fields = new Bytes(), methods = new Bytes();
    private final Map<String, Integer> entries = new HashMap<>();
    private int fieldCount, methodCount;

    Forge(int flags, String name, String parent, String... interfaces) {
        header.u2(flags, type(name), type(parent), interfaces.length);
        for (String each : interfaces) header.u2(type(each));
        if (flags == CLASS) method("<init>", "()V", 1, new Bytes().u1(0x2a, 0xb7).u2(member(10, parent, "<init>", "()V")).u1(0xb1));
    }

    private int entry(Bytes entry) {
        return entries.computeIfAbsent(entry.toString(java.nio.charset.StandardCharsets.ISO_8859_1), key -> {
            pool.add(entry);
            return entries.size() + 1;
        });
    }

    int text(String ascii) { return entry(new Bytes().u1(1).u2(ascii.length()).u1(ascii.chars().toArray())); }

    int type(String name) { return entry(new Bytes().u1(7).u2(text(name))); }

    int member(int tag, String owner, String name, String descriptor) {
        return entry(new Bytes().u1(tag).u2(type(owner), entry(new Bytes().u1(12).u2(text(name), text(descriptor)))));
    }

    Forge field(String name, String descriptor) {
        fields.u2(1, text(name), text(descriptor), 0);
        fieldCount++;
        return this;
    }

    /** Each four numbers of handlers are an entry of the exception table. */
    Forge method(String name, String descriptor, int locals, Bytes code, int... handlers) {
        methods.u2(1, text(name), text(descriptor), 1, text("Code"));
        methods.sized(new Bytes().u2(4, locals).sized(code).u2(handlers.length / 4).u2(handlers).u2(0));
        methodCount++;
        return this;
    }

    byte[] bytes() {
        return new Bytes().u2(0xcafe, 0xbabe, 0, 49, entries.size() + 1).add(pool).add(header)
                .u2(fieldCount).add(fields).u2(methodCount).add(methods).u2(0).toByteArray();
    }
}
