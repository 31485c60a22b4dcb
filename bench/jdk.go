// Finding a JDK, and compiling the workloads with it into the user's cache.

package bench

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A JDK is the absolute path of a JDK's home folder.
type JDK string

// FindJDK returns the JDK at home. If home is empty it looks where lungo does: at JAVA_HOME, else
// around the java on PATH.
func FindJDK(home string) (JDK, error) {
	java := "java"
	if home == "" {
		home = os.Getenv("JAVA_HOME")
	}
	if home != "" {
		java = JDK(home).Java()
	}
	java, err := exec.LookPath(java)
	if err == nil {
		java, err = filepath.Abs(java)
	}
	if err == nil {
		java, err = filepath.EvalSymlinks(java)
	}
	if err != nil {
		return "", fmt.Errorf("no JDK found: %w", err)
	}
	return JDK(filepath.Dir(filepath.Dir(java))), nil
}

// Java returns the path of the JDK's own VM.
func (j JDK) Java() string { return j.tool("java") }

func (j JDK) tool(name string) string { return filepath.Join(string(j), "bin", name) }

// Compile returns a folder that holds the classes of every workload, which the caller must not
// change. It runs the JDK's javac only if the user's cache has no classes from these sources and
// this JDK. Several processes may call it at once.
func Compile(ctx context.Context, jdk JDK) (string, error) {
	classes, err := cachedClasses(ctx, jdk, sources, "workloads/*/*.java")
	if err != nil {
		return "", fmt.Errorf("compiling the workloads: %w", err)
	}
	return classes, nil
}

func cachedClasses(ctx context.Context, jdk JDK, tree fs.FS, pattern string, flags ...string) (string, error) {
	files, err := fs.Glob(tree, pattern)
	if err != nil {
		return "", err
	}
	javac := slices.Concat([]string{jdk.tool("javac"), "--release", "17", "-d", "classes"}, flags, files)
	key := sha256.New()
	key.Write(fmt.Appendf(nil, "%q", javac))
	for _, file := range files {
		text, err := fs.ReadFile(tree, file)
		if err != nil {
			return "", err
		}
		digest := sha256.Sum256(text)
		key.Write(digest[:])
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	classes := filepath.Join(cache, "lungo", "bench", fmt.Sprintf("%.12x", key.Sum(nil)))
	if exists(classes) {
		return classes, nil
	}
	return classes, build(ctx, javac, tree, classes)
}

// build runs javac on a copy of the tree, and moves the result into place in one step so that
// nobody sees half of it.
func build(ctx context.Context, javac []string, tree fs.FS, classes string) error {
	if err := os.MkdirAll(filepath.Dir(classes), 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(classes), "build-")
	if err != nil {
		return err
	}
	defer discard(work)
	if err := os.CopyFS(work, tree); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, javac[0], javac[1:]...)
	cmd.Dir = work
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("javac: %w\n%s", err, output)
	}
	// If another process got there first, its classes are as good.
	if err := os.Rename(filepath.Join(work, "classes"), classes); err != nil && !exists(classes) {
		return err
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// discard removes a scratch folder. Leaving one behind is no reason to lose a result.
func discard(dir string) { _ = os.RemoveAll(dir) }
