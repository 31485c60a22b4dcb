import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Compiles and runs generated programs, all in one VM, since javac takes far longer to warm up than to work.
 * For each folder named on a line of its input it writes expected.txt there, and answers with a line.
 */
public class Oracle {
    public static void main(String[] sources) throws Exception {
        PrintStream answers = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            Path dir = Path.of(line);
            String[] arguments = Stream.concat(
                    Stream.of("--release", "17", "-proc:none", "-nowarn", "-d", line),
                    Stream.of(sources).map(source -> dir.resolve(source).toString())).toArray(String[]::new);
            try (PrintStream out = new PrintStream(dir.resolve("expected.txt").toFile());
                    URLClassLoader loader = new URLClassLoader(new URL[] {dir.toUri().toURL()})) {
                System.setOut(out);
                try {
                    if (ToolProvider.getSystemJavaCompiler().run(null, out, out, arguments) == 0) {
                        loader.loadClass("Generated").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
                    }
                } catch (ReflectiveOperationException e) {
                    e.printStackTrace(out);
                }
            }
            answers.println("done");
        }
    }
}
