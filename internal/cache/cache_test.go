package cache

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func age(t *testing.T, f Folder, name string, by time.Duration) {
	then := time.Now().Add(-by)
	must(t, os.Chtimes(filepath.Join(f.Path, name), then, then))
}

func newFolder(t *testing.T) Folder { return Folder{filepath.Join(t.TempDir(), "a b", "é"), 30} }

func TestTheLeastRecentlyUsedGoFirst(t *testing.T) {
	f := newFolder(t)
	for i, name := range []string{"a", "b", "c"} {
		must(t, f.Write(name, make([]byte, 10)))
		age(t, f, name, time.Duration(9-i)*time.Hour)
	}
	used, _, err := f.Open("a")
	must(t, err)
	must(t, used.Close())
	must(t, f.Write("d", make([]byte, 10)))
	must(t, f.Write("d", make([]byte, 10))) // it does not count twice
	entries, err := f.Entries()
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if slices.Sort(names); !slices.Equal(names, []string{"a", "c", "d"}) {
		t.Errorf("the entries are %v", names)
	}
}

func TestAnOpenEntryNeverChanges(t *testing.T) {
	f := newFolder(t)
	must(t, f.Write("a", []byte("first")))
	file, _, err := f.Open("a")
	must(t, err)
	must(t, f.Write("a", []byte("second")))
	if data, err := io.ReadAll(file); err != nil || string(data) != "first" {
		t.Errorf("it reads %q, %v", data, err)
	}
	must(t, file.Close())
}

func TestClaims(t *testing.T) {
	f := newFolder(t)
	if !f.Claim("a") || f.Claim("a") || !f.Claim("b") {
		t.Error("a claim is not for one caller and one name")
	}
	age(t, f, claimPrefix+"a", 2*patience)
	must(t, f.Write("b", nil))
	if !f.Claim("a") || !f.Claim("b") {
		t.Error("a claim outlasts its process or its work")
	}
}

func TestWhatOthersCouldWriteIsNotUsed(t *testing.T) {
	const nobody = 65534
	for name, spoil := range map[string]func(folder, entry string) error{
		"folder mode": func(folder, _ string) error { return os.Chmod(folder, 0o707) },
		"owner above": func(folder, _ string) error { return os.Chown(filepath.Dir(folder), nobody, nobody) },
		"entry mode":  func(_, entry string) error { return os.Chmod(entry, 0o660) },
		"entry owner": func(_, entry string) error { return os.Chown(entry, nobody, nobody) },
		"link": func(_, entry string) error {
			must(t, os.Rename(entry, entry+"2"))
			return os.Symlink(entry+"2", entry)
		},
	} {
		f := newFolder(t)
		must(t, f.Write("a", nil))
		if err := spoil(f.Path, filepath.Join(f.Path, "a")); err != nil {
			t.Logf("%s: %v", name, err) // only root may give a file away
		} else if _, _, err := f.Open("a"); err == nil {
			t.Errorf("%s: the entry is used", name)
		}
	}
}

func TestALinkDoesNotLeadToOtherFiles(t *testing.T) {
	home, f := Folder{Path: t.TempDir()}, Folder{filepath.Join(t.TempDir(), "cache"), 1}
	for _, name := range []string{".profile", "letter"} {
		must(t, os.WriteFile(filepath.Join(home.Path, name), []byte("text"), 0o600))
		age(t, home, name, time.Hour)
	}
	must(t, os.Symlink(home.Path, f.Path))
	if f.Write("a", nil) == nil || f.Remove("letter") == nil || f.Clear() == nil {
		t.Error("the link is followed")
	}
	if left, err := os.ReadDir(home.Path); len(left) != 2 {
		t.Errorf("%v are left, %v", left, err)
	}
}

func TestReplacedEntryIsNeverMissing(t *testing.T) {
	f := Folder{Path: filepath.Join(t.TempDir(), "cache"), Limit: 100}
	must(t, f.Write("entry", []byte("old")))
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 300 && err == nil; i++ {
			err = f.Write("entry", []byte("new"))
		}
		done <- err
	}()
	for len(done) == 0 {
		if _, err := os.Stat(filepath.Join(f.Path, "entry")); err != nil {
			t.Error(err)
			break
		}
	}
	must(t, <-done)
}
