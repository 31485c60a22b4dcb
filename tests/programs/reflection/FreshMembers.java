// Each new copy of a member checks access anew, by the flags of its class.
package reflection;

import static support.Rounds.*;

import java.util.*;

public class FreshMembers {
    static Object size(Class<?> type, List<?> list) throws ReflectiveOperationException {
        try {
            return type.getMethod("size").invoke(list);
        } catch (IllegalAccessException e) {
            return "refused";
        }
    }

    public static void main(String[] args) throws Exception {
        List<?>[] lists = {new ArrayList<>(), Arrays.asList(1, 2), Collections.emptyList()};
        while (rounds(300)) {
            for (List<?> list : lists) show(list.getClass().getName(), size(List.class, list), size(list.getClass(), list));
        }
    }
}
