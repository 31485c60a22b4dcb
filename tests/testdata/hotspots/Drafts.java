// Two methods with more to inline than a draft takes. Only one of them stays hot.
package hotspots;

public class Drafts {
    static long mix(long x) {
        for (int i = 0; i < 2; i++) {
            x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L + i;
            x = (x ^ x >>> 27) * 0x94d049bb133111ebL + i;
            x = (x ^ x >>> 31) * 0x9e3779b97f4a7c15L + i;
        }
        return x;
    }

    static long hot(long x) { return mix(mix(mix(mix(mix(mix(mix(x))))))); }

    static long warm(long x) { return mix(mix(mix(mix(mix(mix(mix(x))))))); }

    public static void main(String[] args) {
        for (int i = 0; i < 10_000; i++) warm(i);
        for (int i = 0; i < 100_000; i++) hot(i);
    }
}
