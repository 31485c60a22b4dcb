package intrinsics;

/** Math's functions, each applied to every element of an array. */
final class MathOperations {
    private MathOperations() {}

    static void addTo(Suite suite) {
        suite.group("Math");
        suite.add("sqrt", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.sqrt(in.positives[i]); });
        suite.add("abs", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.abs(in.reals[i]); });
        suite.add("floor", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.floor(in.reals[i]); });
        suite.add("ceil", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.ceil(in.reals[i]); });
        suite.add("rint", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.rint(in.reals[i]); });
        suite.add("signum", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.signum(in.reals[i]); });
        suite.add("round", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.longOut[i] = Math.round(in.reals[i]); });
        suite.add("round(float)", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Math.round(in.floats[i]);
        });
        suite.add("min", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.min(in.reals[i], in.fractions[i]);
        });
        suite.add("max(float)", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.floatOut[i] = Math.max(in.floats[i], 0f);
        });
        suite.add("copySign", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.copySign(in.positives[i], in.reals[i]);
        });
        suite.add("fma", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.fma(in.reals[i], in.positives[i], 0.5);
        });
        suite.add("addExact", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Math.addExact(in.ints[i], in.nearInts[i]);
        });
        suite.add("multiplyExact", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.longOut[i] = Math.multiplyExact((long) in.ints[i], 1000L);
        });
        suite.add("floorMod", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Math.floorMod(in.ints[i], in.n);
        });

        suite.addInexact("sin", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.sin(in.reals[i]); });
        suite.addInexact("cos", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.cos(in.reals[i]); });
        suite.addInexact("tan", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.tan(in.reals[i]); });
        suite.addInexact("atan", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.atan(in.reals[i]);
        });
        suite.addInexact("sinh", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.sinh(in.reals[i]);
        });
        suite.addInexact("cosh", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.cosh(in.reals[i]);
        });
        suite.addInexact("tanh", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.tanh(in.reals[i]);
        });
        suite.addInexact("exp", in -> { while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.exp(in.reals[i]); });
        suite.addInexact("expm1", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.expm1(in.reals[i]);
        });
        suite.addInexact("asin", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.asin(in.fractions[i]);
        });
        suite.addInexact("acos", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.acos(in.fractions[i]);
        });
        suite.addInexact("log", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.log(in.positives[i]);
        });
        suite.addInexact("log10", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.log10(in.positives[i]);
        });
        suite.addInexact("log1p", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.log1p(in.positives[i]);
        });
        suite.addInexact("cbrt", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.cbrt(in.positives[i]);
        });
        suite.addInexact("pow", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.pow(in.positives[i], in.reals[i]);
        });
        suite.addInexact("atan2", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.atan2(in.positives[i], in.reals[i]);
        });
        suite.addInexact("hypot", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.realOut[i] = Math.hypot(in.positives[i], in.reals[i]);
        });
    }
}
