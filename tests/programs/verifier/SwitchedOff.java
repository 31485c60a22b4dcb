// Without the verifier, a class with bad code can be linked and used.
// @flags -Xverify:none
package verifier;

public class SwitchedOff {
    public static void main(String[] args) {
        System.out.println(new BadOperand().getClass().getDeclaredMethods().length);
    }
}
