// A class of before Java 5 may only have names that are identifiers.
package bytecode;

public class OldNames extends ClassLoader {
    public static void main(String[] args) throws Exception {
        try {
            System.out.println(Class.forName("bytecode.OldNamesCode"));
        } catch (ClassFormatError e) {
            System.out.println("application loader: " + e);
        }
        byte[] file = OldNames.class.getResourceAsStream("OldNamesCode.class").readAllBytes();
        try {
            System.out.println(new OldNames().defineClass(null, file, 0, file.length));
        } catch (ClassFormatError e) {
            System.out.println("own loader: " + e);
        }
    }
}
