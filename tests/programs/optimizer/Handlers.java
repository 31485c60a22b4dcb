// Exceptions that are common enough to be compiled keep their handlers, messages, traces and locks.
package optimizer;

import static support.Rounds.*;

public class Handlers {
    static final class Quiet extends RuntimeException {
        final int code;

        Quiet(int code) {
            super(null, null, false, false);
            this.code = code;
        }
    }

    static class A extends RuntimeException {}
    static class B extends A {}
    static class C extends B {}
    static class D extends C {}
    static class Deep extends D {}
    static class Late extends RuntimeException {}

    static final class Pair {
        int left, right;
    }

    static final Object LOCK = new Object();
    static int unwound;

    static String where(Throwable e) {
        StackTraceElement[] trace = e.getStackTrace();
        return trace[0].getMethodName() + ":" + trace[0].getLineNumber() + "<" + trace[1].getMethodName() + ":" + trace[1].getLineNumber();
    }

    static int element(int[] a, int i) { return a[i]; }

    static String implicit(int[] a, int i, long divisor, Object o) {
        try {
            return "" + (element(a, i) / divisor + ((String) o).length() + new byte[i - 1].length);
        } catch (NullPointerException e) {
            return "null at " + e.getStackTrace()[0].getMethodName();
        } catch (ArrayIndexOutOfBoundsException | ArithmeticException | NegativeArraySizeException e) {
            return e.getMessage() + " at " + where(e);
        } catch (ClassCastException e) {
            return "cast at " + where(e);
        }
    }

    static int descend(int depth, RuntimeException e) {
        try {
            synchronized (LOCK) {
                if (depth == 0) {
                    throw e;
                }
                return descend(depth - 1, e) + 1;
            }
        } finally {
            unwound++;
        }
    }

    static String sort(int depth, RuntimeException e) {
        Pair seen = new Pair(); // never escapes, and is changed on the way to the handlers
        seen.left = depth;
        unwound = 0;
        try {
            try {
                seen.right = 1;
                seen.right = descend(depth, e);
            } catch (Deep deep) {
                seen.left += 100;
                throw new A();
            }
            return "none";
        } catch (A a) {
            return "A " + seen.left + " " + seen.right + " " + unwound + " " + Thread.holdsLock(LOCK);
        } catch (NullPointerException thrownNull) {
            return "null " + unwound;
        } catch (Late late) {
            return "late " + seen.left + " " + unwound;
        }
    }

    static int check(int x) {
        if (x % 3 == 0) {
            throw new Quiet(x);
        }
        return x;
    }

    static long loop(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            try {
                sum += check(i);
            } catch (Quiet q) {
                sum -= 2L * q.code;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] a = {10, 20, 30};
        while (rounds(HOT)) {
            show("implicit", implicit(a, 1, 2, "abc"), implicit(null, 1, 2, ""), implicit(a, 3, 2, ""), implicit(a, 1, 0, ""));
            show("implicit", implicit(a, 2, 1, a), implicit(a, 2, 1, null), implicit(a, 0, 1, ""));
            show("explicit", sort(0, new A()), sort(3, new C()), sort(2, new Deep()), sort(1, null));
            show("loop", loop(10));
        }
        System.out.println(sort(2, new Late()) + " " + loop(100));
        try {
            sort(4, new IllegalStateException("unhandled"));
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + " " + unwound + " " + Thread.holdsLock(LOCK));
        }
    }
}
