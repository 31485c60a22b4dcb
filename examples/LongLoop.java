/**
 * A method that is called once and never returns until the work is done. Counting calls would never
 * find it, so its loop is counted too, and the running frame moves into compiled code: on-stack
 * replacement.
 */
public class LongLoop {
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 100_000_000; i++) {
            sum += i ^ (sum >>> 3);
        }
        System.out.println(sum);
    }
}
