// Hot code follows a call site's new target, and a switch point's invalidation.
package indy;

import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VolatileCallSite;

public class CallSites {
    static final MutableCallSite MUTABLE = new MutableCallSite(returning(1));
    static final VolatileCallSite VOLATILE = new VolatileCallSite(returning(10));
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle A = MUTABLE.dynamicInvoker(), B = VOLATILE.dynamicInvoker();
    static final MethodHandle C = POINT.guardWithTest(returning(100), returning(200));

    static MethodHandle returning(int value) {
        return MethodHandles.constant(int.class, value);
    }

    public static void main(String[] args) throws Throwable {
        int last = 0;
        for (int i = 0; i < 20_000; i++) {
            if (i == 12_000) MUTABLE.setTarget(returning(2));
            if (i == 15_000) VOLATILE.setTarget(returning(20));
            if (i == 18_000) SwitchPoint.invalidateAll(new SwitchPoint[] {POINT});
            int sum = (int) A.invokeExact() + (int) B.invokeExact() + (int) C.invokeExact();
            if (sum != last) show("from trip", i, last = sum);
        }
        thrown("target of another type", () -> MUTABLE.setTarget(MethodHandles.constant(long.class, 1L)));
    }
}
