// The JDK's internal view of a constant pool, asked every question about every entry.
// @flags --add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/jdk.internal.reflect=ALL-UNNAMED
// @gcstress 200
package reflection;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

public class PoolEntries {
    static class Sample {
        static long wide = 1L << 40;
        int number = 100_000;

        double use(List<String> list) {
            list.add("text");
            return number * 1.5f + wide * 2.5;
        }
    }

    static final String[] QUESTIONS = {
        "Class", "Method", "Field", "MemberRefInfo", "ClassRefIndex", "NameAndTypeRefIndex", "NameAndTypeRefInfo",
        "Int", "Long", "Float", "Double", "String", "UTF8",
    };

    public static void main(String[] args) throws Exception {
        Method open = Class.class.getDeclaredMethod("getConstantPool");
        open.setAccessible(true);
        Object pool = open.invoke(new Sample().getClass()); // HotSpot can answer only for a class that is linked
        int size = (int) pool.getClass().getMethod("getSize").invoke(pool);
        for (int index = 1; index < size; index++) {
            for (String question : QUESTIONS) {
                try {
                    Object answer = pool.getClass().getMethod("get" + question + "At", int.class).invoke(pool, index);
                    System.out.println(index + " " + question + " " + (answer instanceof Object[] parts ? Arrays.toString(parts) : answer));
                } catch (InvocationTargetException e) {
                    if (!"Wrong type at constant pool index".equals(e.getCause().getMessage())) throw e;
                }
            }
        }
        try {
            pool.getClass().getMethod("getUTF8At", int.class).invoke(pool, size);
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause());
        }
    }
}
