// Times, permissions, owners and extended attributes of files, and the stores that hold them.
package files;

import static support.Rounds.*;

import java.nio.ByteBuffer;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;

public class Attributes {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of("file"), "12345"), link = Files.createSymbolicLink(Path.of("link"), file);
        for (String time : new String[] {"2001-02-03T04:05:06.123456789Z", "1960-01-01T00:00:00Z", "1969-12-31T23:59:58.5Z"}) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse(time)));
            show("modified", Files.getLastModifiedTime(file));
        }
        Files.getFileAttributeView(link, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
            .setTimes(FileTime.fromMillis(1500), FileTime.fromMillis(2500), null);
        var own = Files.readAttributes(link, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        show("link", own.lastModifiedTime(), own.lastAccessTime(), own.isSymbolicLink(), own.size(), own.creationTime().toMillis() > 2500);

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r---wx"));
        show("unix", Files.getAttribute(file, "unix:mode"), Files.getAttribute(file, "unix:nlink"), Files.getAttribute(file, "unix:uid"));
        var posix = Files.readAttributes(file, PosixFileAttributes.class);
        Files.setOwner(file, posix.owner());
        Files.getFileAttributeView(link, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS).setGroup(posix.group());
        show("owner", posix.owner(), posix.group());
        var accounts = file.getFileSystem().getUserPrincipalLookupService();
        show("root", accounts.lookupPrincipalByName("root"), accounts.lookupPrincipalByGroupName("root"));
        attempt("nobody at all", () -> accounts.lookupPrincipalByName("no such user"));

        var extended = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
        attempt("extended", () -> {
            extended.write("colour", ByteBuffer.wrap(new byte[] {1, 2, 3}));
            show("extended", extended.list(), extended.size("colour"), Files.getAttribute(file, "user:colour"));
            extended.delete("colour");
            extended.size("colour");
        });

        FileStore store = Files.getFileStore(file);
        show("store", store.type(), store.getBlockSize(), store.isReadOnly(), store.getTotalSpace() >= store.getUsableSpace());
    }
}
