// java.io.File: making, examining, renaming and canonicalizing.
package files;

import static support.Rounds.*;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;

public class Names {
    static String mode(File file) throws Exception {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file.toPath()));
    }

    public static void main(String[] args) throws Exception {
        File dir = new File("d/e"), file = new File(dir, ".f"), missing = new File("missing");
        show("make", dir.mkdir(), dir.mkdirs(), dir.mkdir(), file.createNewFile(), file.createNewFile());
        attempt("no parent", () -> new File(missing, "f").createNewFile());
        for (File f : new File[] {dir, file, missing}) {
            show(f.getPath(), f.exists(), f.isFile(), f.isDirectory(), f.isHidden(), f.canRead(), f.canExecute(), f.list());
        }
        show("missing", missing.length(), missing.lastModified(), missing.getTotalSpace(), missing.setReadOnly(), missing.delete());
        show("time", file.setLastModified(1_234_567_890_123L), file.lastModified());
        show("space", dir.getTotalSpace() > 0, dir.getTotalSpace() >= dir.getFreeSpace(), dir.getTotalSpace() >= dir.getUsableSpace());
        show("mode", file.setReadOnly(), file.setReadable(false, false), mode(file), file.setExecutable(true), mode(file),
            file.setWritable(true, false), mode(file));

        Files.createSymbolicLink(Path.of("link"), Path.of("d/e"));
        Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        String here = new File("").getCanonicalPath();
        for (String name : new String[] {"link", "link/..", "link/.f", "link/x/../y", "d/./x/y/..", "d/e/.f/x", "loop", "/no such/../x"}) {
            show(name, new File(name).getCanonicalPath().replace(here, "~"));
        }
        attempt("loop", () -> new File("loop/x").getCanonicalPath());
        for (int i = 1; i <= 41; i++) {
            Files.createSymbolicLink(Path.of("chain" + i), Path.of(i == 1 ? "d" : "chain" + (i - 1)));
        }
        for (String name : new String[] {"chain40", "chain41", "chain41/x"}) {
            attempt(name, () -> new File(name).getCanonicalPath().replace(here, "~"));
            attempt(name, () -> Path.of(name).toRealPath().getFileName());
        }
        String[] targets = {"d/e/.f/", "d/e/", "d//e/../e/./.f", "link/../../link/.f", "d/e/.f/..", "d/e/.f/.", "/../..", here + "/link", "."};
        for (int i = 0; i < targets.length; i++) {
            new ProcessBuilder("ln", "-s", targets[i], "to" + i).start().waitFor(); // a Path would drop some of the slashes
            Path to = Path.of("to" + i);
            attempt("to " + i, () -> to.toRealPath().toString().replace(here, "~"));
        }
        show("half a pair", new File("a\ud800b\udc00").createNewFile(), new File("a?b?").exists());

        for (int i = 0; i < 300; i++) {
            new File("d", "a name that is long enough to need several reads " + i).createNewFile();
        }
        String[] names = dir.getParentFile().list();
        Arrays.sort(names);
        show("list", names.length, Arrays.hashCode(names));
        show("remove", dir.delete(), file.renameTo(missing), file.renameTo(missing), dir.delete(), missing.delete());
    }
}
