package support;

/** Reads the argument that every workload takes: the fraction of its full work to do. */
public final class Scale {
    private Scale() {}

    /** Returns {@code full} times the scale, and at least 1. The scale is 1 if there is no argument. */
    public static int of(String[] args, int full) {
        double scale = args.length == 0 ? 1 : Double.parseDouble(args[0]);
        return Math.max(1, Math.toIntExact(Math.round(full * scale)));
    }
}
