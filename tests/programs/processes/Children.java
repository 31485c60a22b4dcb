// Starting processes: arguments, environment, directory, redirection, exit codes and failures.
package processes;

import static support.Rounds.*;

import java.io.*;
import java.nio.file.*;
import java.util.List;

public class Children {
    static ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script);
    }

    static void run(String label, ProcessBuilder builder) throws Exception {
        Process child = builder.start();
        child.getOutputStream().close();
        show(label, new String(child.getInputStream().readAllBytes()), new String(child.getErrorStream().readAllBytes()), child.waitFor());
    }

    public static void main(String[] args) throws Exception {
        run("arguments", new ProcessBuilder("printf", "<%s>", "a b", "", "c"));
        run("streams", shell("printf out; printf err >&2; exit 200"));
        run("merged", shell("printf out; printf err >&2").redirectErrorStream(true));
        run("signal", shell("kill -USR1 $$"));
        run("inherited", shell("test \"$PATH\" = '" + System.getenv("PATH") + "'"));
        ProcessBuilder env = new ProcessBuilder("env");
        env.environment().clear();
        run("no environment", env);
        env.environment().put("PATH", "/nowhere=1");
        run("environment", env);

        Path dir = Files.createDirectory(Path.of("dir")), script = Files.writeString(dir.resolve("script"), "printf %s \"${PWD##*/} $1\"");
        attempt("not executable", () -> new ProcessBuilder("dir/script").start());
        script.toFile().setExecutable(true);
        run("bare script", new ProcessBuilder("./script", "word").directory(dir.toFile()));
        attempt("missing", () -> new ProcessBuilder("no such program").start());
        attempt("empty", () -> new ProcessBuilder("").start());
        Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        for (String name : new String[] {"missing", "", "dir/script", "loop"}) {
            attempt("no directory", () -> shell("").directory(new File(name)).start());
        }
        String limit = Files.readAllLines(Path.of("/proc/self/limits")).stream().filter(line -> line.contains("open files")).findAny().get();
        run("limit", shell("test $(ulimit -n) = " + limit.split(" +")[3]));

        File log = new File("log");
        run("to a file", shell("printf one").redirectOutput(log));
        run("appending", shell("printf two >&2").redirectError(ProcessBuilder.Redirect.appendTo(log)));
        run("from a file", new ProcessBuilder("cat").redirectInput(log));
        run("to the parent", shell("echo shared").inheritIO());
        try (var open = new FileInputStream(log)) {
            run("descriptors", new ProcessBuilder("ls", "/proc/self/fd"));
        }
        List<Process> pipeline = ProcessBuilder.startPipeline(List.of(shell("printf abc"), new ProcessBuilder("tr", "a-c", "A-C")));
        show("pipeline", new String(pipeline.get(1).getInputStream().readAllBytes()));
    }
}
