// A watch service hears of new, changed and deleted files.
package files;

import static support.Rounds.*;

import java.nio.file.*;

public class Watching {
    static void await(WatchService service, WatchEvent.Kind<Path> kind) throws InterruptedException {
        while (true) {
            WatchKey key = service.take();
            var events = key.pollEvents();
            key.reset();
            for (WatchEvent<?> event : events) {
                if (event.kind() == kind) {
                    show(kind.name(), event.context());
                    return;
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Path dir = Files.createDirectory(Path.of("watched")), file = dir.resolve("news");
        WatchService service = dir.getFileSystem().newWatchService();
        WatchKey key = dir.register(service,
            StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY, StandardWatchEventKinds.ENTRY_DELETE);
        Files.createFile(file);
        await(service, StandardWatchEventKinds.ENTRY_CREATE);
        System.gc();
        Files.writeString(file, "text");
        await(service, StandardWatchEventKinds.ENTRY_MODIFY);
        Files.delete(file);
        await(service, StandardWatchEventKinds.ENTRY_DELETE);
        attempt("missing", () -> file.register(service, StandardWatchEventKinds.ENTRY_CREATE));
        key.cancel();
        service.close();
        attempt("closed", () -> service.take());
    }
}
