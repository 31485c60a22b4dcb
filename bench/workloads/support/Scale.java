package support;

/**
 * Reads a workload's arguments. The first is the fraction of its full work to do. An array loop also
 * takes a second, "large", for data far larger than the cache.
 */
public final class Scale {
    private Scale() {}

    /** Returns {@code full} times the scale, and at least 1. The scale is 1 if there is no argument. */
    public static int of(String[] args, int full) {
        double scale = args.length == 0 ? 1 : Double.parseDouble(args[0]);
        return Math.max(1, Math.toIntExact(Math.round(full * scale)));
    }

    /** Is like {@link #of(String[], int)}, with one full amount for each size of data. */
    public static int of(String[] args, int cached, int large) {
        return of(args, size(args, cached, large));
    }

    /** Returns the size of data that the arguments ask for. The scale does not change it. */
    public static int size(String[] args, int cached, int large) {
        if (args.length > 1 && !args[1].equals("large")) {
            throw new IllegalArgumentException("the second argument can only be \"large\"");
        }
        return args.length > 1 ? large : cached;
    }
}
