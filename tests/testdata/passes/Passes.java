// One small method for each thing that a pass of the optimizer is for.
package passes;

public class Passes {
    static final class Point {
        int x, y;
        Object label;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static Object kept;
    static volatile int flag;

    static int repeated(int a, int b) { return a * b ^ (b * a) >> 3; }
    static int folded(int a) { return (a + 3 + 4) * 8; }
    static int forwarded(Point p, int a) { p.x = a; p.y = 1; return p.x; }
    static int aliased(Point p, Point q) { p.x = 1; q.x = 2; return p.x; }
    static int fenced(Point p) { return p.x + flag + p.x; }
    static int checkedTwice(int[] a, int i) { return a[i] + a[i]; }
    static boolean either(int a) { return (a & 1) == 0 || (a & 2) == 0; }
    static int tested(int a) { return either(a) ? flag : 0; }
    static int kept(int a) { boolean found = either(a); return (found ? flag : 0) + (found ? 0 : flag); }
    static int unused(int a, int b) { int product = a * b; return a; }

    static int local(int a) {
        Point p = new Point(a, 2);
        synchronized (p) {
            return p.x * p.y;
        }
    }

    static int nested(int a) {
        Point p = new Point(a, 2);
        p.label = new int[] {a, 1};
        return ((int[]) p.label)[0];
    }

    static int sometimesKept(int a) {
        Point p = new Point(a, 2);
        if (a % 4 == 0) kept = p;
        return a;
    }

    static int invariant(Point p, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += i ^ p.x * p.y;
        return sum;
    }

    static int variant(Point p, Point q, int n) {
        for (int i = 0; i < n; i++) q.x += p.x;
        return q.x;
    }

    static int whole(int[] a) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) sum = sum * 31 ^ a[i];
        return sum;
    }

    static int search(int n) {
        int i = 0;
        for (int x = n; i < n && x != 0; i++) x *= 2;
        return i;
    }

    static int shortSearch(int n) {
        int i = 0;
        for (int x = n; i < (n & 63) && x != 0; i++) x *= 2;
        return i;
    }

    static int strided(int[] a, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += a[2 * i + 1];
        return sum;
    }

    static int scattered(int[] a, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += a[a[i]];
        return sum;
    }

    static int total(int[] a) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i];
        return sum;
    }

    static int switched(int[] a, boolean negate) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) {
            if (negate) a[i] = -a[i];
            else sum = sum * 31 + a[i];
        }
        return sum;
    }

    static int carried(int n) {
        Point p = new Point(0, 0);
        for (int i = 0; i < n; i++) p = new Point(p.y + i, p.x);
        return p.x;
    }

    static long boxed(int n) {
        Long sum = 0L;
        for (int i = 0; i < n; i++) sum += i;
        return sum;
    }

    static int linked(int n) {
        Point p = new Point(0, 0);
        for (int i = 0; i < n; i++) {
            Point next = new Point(i, i);
            next.label = p;
            p = next;
        }
        kept = p;
        return n;
    }

    static int caught(int[] a, int i) {
        try {
            return a[i];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -1;
        }
    }

    static int joined(Point p, int a) {
        p.y = 0;
        if (a % 2 == 0) p.x = a;
        else p.x = -a;
        return p.x;
    }

    static int accumulated(Point p, int n) {
        for (int i = 0; i < n; i++) p.x = p.x * 31 + i;
        return n;
    }

    static int few(int a) {
        for (int i = 0; i < 4; i++) a = a * a + (1 << i);
        return a;
    }

    static int halved(int a) { return a % 2 == 0 ? a / 2 : a / 4; }

    static int mostly(int a) {
        switch (a % 8 < 6 ? 1 : a % 5) {
            case 0: return 7;
            case 1: return a;
            case 2: return 9;
            case 3: return -a;
            default: return 3;
        }
    }

    static Point labelled(Point old, Object label) {
        Point made = new Point(1, 2);
        made.label = label;
        old.label = made;
        return made;
    }

    static int relabelled(Point old, Object label) {
        Point made = new Point(1, 2);
        kept = made;
        int held = Thread.holdsLock(old) ? 1 : 0;
        made.label = label;
        return held;
    }

    static int calling(Point p, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += Thread.holdsLock(p) ? 1 : 0;
        return sum;
    }

    static int digits(int a) { return a % 10 + a / 10 + a % 7; }
    static int reflected(Object o) { return Point.class.isInstance(o) ? Point.class.cast(o).x : 0; }

    static int twinned(int a) {
        int x = a, y = a;
        if (a % 2 == 0) y = x = flag;
        return x * y;
    }

    static int shifted(int[] a) {
        System.arraycopy(a, 0, a, 1, 2);
        return 0;
    }

    static int divisible(int a) { return a % 6 == 0 ? flag : 0; }

    static int sparing(Point p, int n, boolean slow) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum = sum * 31 + (slow && Thread.holdsLock(p) ? 1 : p.x);
        return sum;
    }

    static int stoppable(Point p, int n) {
        int sum = 0;
        for (int i = 0; i < n && p.y != -1; i++) sum = sum * 31 + p.x;
        return sum;
    }

    static int neighbours(int[] a, int i) { return a[i] + a[i + 1] + a[i - 1] + a[i + 2]; }
    static int firsts(int[] a) { return a[0] + a[1] + a[2]; }
    static int unboxed(Object o) { return (Integer) o; }

    static void merged(int[] a, int[] to, int i, int j) {
        for (int k = 0; k < to.length; ) {
            if (a[i] <= a[j]) to[k++] = a[i++];
            else to[k++] = a[j++];
        }
    }

    static int alternating(int a, int b) { return ((a & 1) == 0 ? b + 1 : b - a) * a; }

    static int balanced(int a, int b) { return ((a & 1) == 0 ? b + 1 : b - a) * a; }
    static int lopsided(int a, int b) { return (a % 40 == 0 ? b + 1 : b - a) * a; }

    static int following(int[] a, int k, int n) {
        int sum = 0;
        for (int i = 0; i < n; i += 2) sum = sum * 31 + a[k++];
        return sum;
    }

    static void recurring(int[] a) { for (int i = 1; i < a.length; i++) a[i] = a[i - 1] * a[i - 1] + i; }
    static void scheduled(int[] a) { for (int i = 3; i < a.length; i++) a[i] = Integer.rotateLeft(a[i - 3] ^ i, 1); }
    static int chained(int a, int b, int c) { return a * a + b + c; }
    static void swapped(Object[] a) { Object first = a[0]; a[0] = a[1]; a[1] = first; }
    static int measured(int[] a, int i) { return a[i] + a.length; }
    static int bigEndian(byte[] b, int i) { return b[i] << 24 | (b[i + 1] & 255) << 16 | (b[i + 2] & 255) << 8 | b[i + 3] & 255; }
    static void littleEndian(byte[] b, int i, int x) { b[i] = (byte) x; b[++i] = (byte) (x >> 8); b[++i] = (byte) (x >> 16); b[++i] = (byte) (x >> 24); }
    static long unsigned(long x, long y) { return Long.divideUnsigned(x, y) ^ Long.remainderUnsigned(x, y); }
    static void twice(Point p) { synchronized (p) { p.x++; } synchronized (p) { p.y++; } }
    static void apart(Point p, Point q) { synchronized (p) { p.x++; } q.x++; synchronized (p) { p.y++; } }

    static int bisect(int[] a, int key) {
        int low = 0, high = 200;
        while (low < high) {
            int middle = low + high >>> 1;
            if (a[middle] < key) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    static int descend(byte[] heap, int node) {
        while (node < 2000) {
            node = 2 * node + 1;
            if (heap[node] < heap[node + 1]) node++;
        }
        return node;
    }

    static int beside(int[] a, int[] b, int i) { a[i] = 1; b[i + 1] = 2; return a[i] + b[i]; }
    static double doubled(double x) { return 2 * x; }

    static Object labelledLater(Point p, int a) {
        Point made = new Point(1, 2);
        kept = made;
        made.label = a % 2 == 0 ? p : p.label;
        return made;
    }

    public static void main(String[] args) {
        int[] a = new int[100];
        Point p = new Point(1, 2), q = new Point(3, 4);
        java.util.Random random = new java.util.Random(1);
        int[] runs = random.ints(400).toArray();
        java.util.Arrays.sort(runs, 0, 200);
        java.util.Arrays.sort(runs, 200, 400);
        byte[] large = new byte[17 << 20];
        for (int i = 0; i < 4002; i++) large[i] = (byte) random.nextInt();
        for (int i = 0; i < 1000; i++) {
            merged(runs, new int[150], 0, 200);
            flag = repeated(i, 3) + folded(i) + forwarded(p, i) + aliased(p, q) + fenced(p) + checkedTwice(a, 5) + unused(i, 2)
                + local(i) + nested(i) + sometimesKept(i) + invariant(p, 50) + variant(p, q, 50) + whole(a) + strided(a, 50)
                + scattered(a, 50) + total(a) + balanced(random.nextInt(), 7) + alternating(i, 7) + lopsided(i, 7) + tested(i) + kept(i)
                + switched(a, i % 2 == 0) + carried(50) + (int) boxed(50) + linked(50) + caught(a, i % 4 * 40)
                + joined(p, i) + accumulated(p, 50) + few(i) + halved(i) + mostly(i) + neighbours(a, 5) + firsts(a) + unboxed(i)
                + labelled(p, q).x + relabelled(p, q) + calling(p, 50) + digits(i) + reflected(i % 2 == 0 ? p : a) + twinned(i) + shifted(a)
                + search(20 + i % 20) + shortSearch(20 + i % 20) + divisible(i) + sparing(p, 50, i % 20 == 0) + stoppable(p, 50)
                + following(a, 3, 100) + chained(i, 2, 3) + measured(a, 5) + beside(a, a, 5) + (int) doubled(i);
            recurring(new int[100]);
            scheduled(new int[1000]);
            swapped(new String[] {"a", "b"});
            labelledLater(p, i + bisect(runs, random.nextInt()) + descend(large, i % 50));
            twice(p);
            apart(p, q);
            littleEndian(new byte[9], 2, bigEndian(new byte[9], 3) + (int) unsigned(-i, 7));
        }
    }
}
