// Method handle combinators, which spin lambda forms and species classes.
// @gcstress 200
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;

import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

public class CombinedHandles {
    static int divide(int a, int b) { return a / b; }
    static boolean positive(int a) { return a > 0; }

    public static void main(String[] args) throws Throwable {
        MethodHandle divide = lookup().findStatic(CombinedHandles.class, "divide", methodType(int.class, int.class, int.class));
        MethodHandle positive = lookup().findStatic(CombinedHandles.class, "positive", methodType(boolean.class, int.class));
        MethodHandle half = insertArguments(divide, 1, 2);
        MethodHandle swapped = permuteArguments(divide, divide.type(), 1, 0);
        MethodHandle filtered = filterArguments(divide, 0, half, half);
        MethodHandle guarded = guardWithTest(positive, half, identity(int.class));
        MethodHandle caught = catchException(divide, ArithmeticException.class,
            dropArguments(constant(int.class, -1), 0, ArithmeticException.class));
        MethodHandle spread = divide.asSpreader(int[].class, 2);
        MethodHandle list = lookup().findStatic(Arrays.class, "asList", methodType(List.class, Object[].class));
        while (rounds(WARM)) {
            show("arguments", (int) half.invokeExact(9), (int) swapped.invokeExact(3, 12), (int) filtered.invokeExact(100, 10));
            show("guarded", (int) guarded.invokeExact(8), (int) guarded.invokeExact(-8));
            show("caught", (int) caught.invokeExact(6, 3), (int) caught.invokeExact(6, 0));
            show("arrays", (int) spread.invokeExact(new int[] {20, 4}), list.invoke(1, "two"), divide.invokeWithArguments(9, 3));
        }
    }
}
