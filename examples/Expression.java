/** An expression to step through its frame: three locals, and an operand stack two deep. */
public class Expression {
    static int calc(int a, int b, int c) {
        return (a + b) * c;
    }

    public static void main(String[] args) {
        System.out.println(calc(100, 200, 300));
    }
}
