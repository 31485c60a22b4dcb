// Reflection cannot call a signature polymorphic method. Which error VarHandle's give depends on HotSpot's release.
package reflection;

import java.lang.invoke.*;
import java.lang.reflect.*;

public class PolymorphicMethods {
    public static void main(String[] args) throws Exception {
        VarHandle handle = MethodHandles.arrayElementVarHandle(int[].class);
        for (VarHandle.AccessMode mode : VarHandle.AccessMode.values()) {
            try {
                VarHandle.class.getMethod(mode.methodName(), Object[].class).invoke(handle, (Object) new Object[] {new int[1], 0});
            } catch (InvocationTargetException e) {
                boolean unlinked = e.getCause() instanceof UnsatisfiedLinkError && System.getProperty("java.vm.name").contains("Server");
                System.out.println(mode + " " + (unlinked || e.getCause() instanceof UnsupportedOperationException));
            }
        }
    }
}
