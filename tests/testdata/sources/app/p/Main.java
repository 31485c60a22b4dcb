package p;

public class Main {
    public static void main(String[] args) {
        System.out.println(Main.class.getModule() + " " + new Error().getStackTrace()[0]);
    }
}
