// The one class of a module that classes.Modules defines.
package classes.other;

public class Provider {
    private static int secret = 7;

    public static int answer() { return 42; }
}
