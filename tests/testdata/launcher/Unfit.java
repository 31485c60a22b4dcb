// Classes that cannot serve as a main class.
package launcher;

class NoMain {}

class ReturnsInt {
    public static int main(String[] args) {
        return 0;
    }
}

class FailsToInitialize {
    static final int VALUE = Integer.parseInt("not a number");

    public static void main(String[] args) {}
}
