package extras

import (
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
)

func TestLockFileIgnoresTheUmask(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	defer unix.Umask(unix.Umask(0o077))
	if _, err := lockFile(path, 0o644, true); err != unix.ENOENT {
		t.Errorf("a shared lock on a missing file: %v", err)
	}
	fd, err := lockFile(path, 0o644, false)
	if err != nil {
		t.Fatal(err)
	}
	defer posix.Release(fd)
	if status, err := posix.Fstat(fd); err != nil || status.Mode&0o777 != 0o644 {
		t.Errorf("the file has the mode %o, %v", status.Mode, err)
	}
}
