/** Runs workloads in one VM. The first argument lists scales, and the others are main classes. */
public class RunEach {
    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++) {
            for (String scale : args[0].split(",")) {
                Class.forName(args[i]).getMethod("main", String[].class).invoke(null, (Object) new String[] {scale});
            }
        }
    }
}
