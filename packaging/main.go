// Packaging builds the archives and Debian packages that docs/installing.md describes. Run it in the repository's root.
//
// The result depends only on the sources, the time of their commit, and the versions of Go, tar, gzip and dpkg-deb.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/lungo-vm/lungo/internal/vm"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./packaging FOLDER")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

// A release is lungo for one architecture, whose name is the same in Go and in Debian.
type release struct {
	Version, Arch string
	Date          time.Time
}

func (r release) archive() string { return fmt.Sprintf("lungo-%s-linux-%s.tar.gz", r.Version, r.Arch) }
func (r release) deb() string     { return fmt.Sprintf("lungo_%s_%s.deb", r.Version, r.Arch) }

func build(out string) error {
	syscall.Umask(0o022)
	date, err := sourceDate()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, arch := range []string{"amd64", "arm64"} {
		r := release{vm.Version, arch, date}
		if err := r.pack(out); err != nil {
			return err
		}
		for _, name := range []string{r.archive(), r.deb()} {
			content, err := os.ReadFile(filepath.Join(out, name))
			if err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		}
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// sourceDate returns the time that every packed file gets.
func sourceDate() (_ time.Time, err error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		if epoch, err = run(nil, "git", "log", "-1", "--no-show-signature", "--format=%ct"); err != nil {
			return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is not set, and %w", err)
		}
	}
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %q, and not a number of seconds", epoch)
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// pack writes the archive and the package into out. The archive holds what the package has under /usr.
func (r release) pack(out string) (err error) {
	stage, err := os.MkdirTemp("", "lungo-dist")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	root := filepath.Join(stage, "root")
	prefix := filepath.Join(root, "usr")

	// The build ID stays, since the name of a snapshot comes from it.
	if _, err := run(r.goSettings(), "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", prefix+"/bin/", "./cmd/..."); err != nil {
		return err
	}
	if err := r.layOut(prefix); err != nil {
		return err
	}
	if err := r.writeControl(root); err != nil {
		return err
	}
	date := fmt.Sprint(r.Date.Unix())
	// dpkg-deb only lowers the times that are later than the date.
	if _, err := run(nil, "find", root, "-exec", "touch", "--no-dereference", "--date=@"+date, "{}", "+"); err != nil {
		return err
	}
	env := []string{"SOURCE_DATE_EPOCH=" + date, "LC_ALL=C", "TAR_OPTIONS=", "GZIP="}
	if _, err := run(env, "tar", "--create", "--file", filepath.Join(out, r.archive()), "--force-local", "--use-compress-program=gzip -9n",
		"--format=gnu", "--sort=name", "--owner=0", "--group=0", "--numeric-owner",
		"--transform=flags=r;s,^usr,"+strings.TrimSuffix(r.archive(), ".tar.gz")+",", "--directory", root, "usr"); err != nil {
		return err
	}
	_, err = run(env, "dpkg-deb", "--root-owner-group", "-Zgzip", "-z9", "--build", root, filepath.Join(out, r.deb()))
	return err
}

// goSettings overrides whatever in the builder's environment would change the programs. An empty value would not.
func (r release) goSettings() []string {
	return []string{"CGO_ENABLED=0", "GOOS=linux", "GOARCH=" + r.Arch, "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOWORK=off"}
}

// run returns the standard output of a command, which has env added to its environment.
func run(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}
