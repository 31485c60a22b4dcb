// Package classpath finds the installed JDK and reads the classes in its run-time image.
// Application jars and folders are read by the JDK's own class loaders.
package classpath

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// JDK is an installed Java runtime, version 9 or later.
type JDK struct {
	Home    string // absolute and free of symbolic links, as java.home is
	Version string // "17.0.15"
	Feature int    // 17
}

// ImagePath returns the path of the run-time image.
func (j JDK) ImagePath() string { return filepath.Join(j.Home, "lib", "modules") }

// FindJDK opens the JDK in JAVA_HOME or, if that is unset, the one that the java on PATH belongs to.
func FindJDK() (JDK, error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		jdk, err := OpenJDK(home)
		if err != nil {
			return JDK{}, fmt.Errorf("JAVA_HOME: %w", err)
		}
		return jdk, nil
	}
	java, ok := javaOnPath()
	if !ok {
		return JDK{}, errors.New("no JDK found: JAVA_HOME is not set and there is no java on PATH")
	}
	jdk, err := OpenJDK(filepath.Dir(filepath.Dir(java)))
	if err != nil {
		return JDK{}, fmt.Errorf("JAVA_HOME is not set, and the java on PATH is %s: %w", java, err)
	}
	return jdk, nil
}

// javaOnPath returns the real path of the first java on PATH. It passes over this program, which may be linked as java.
func javaOnPath() (string, bool) {
	self, _ := os.Executable() // if it is unknown, nothing is passed over
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		java := filepath.Join(dir, "java")
		if info, err := os.Stat(java); err != nil || info.IsDir() || info.Mode()&0o111 == 0 {
			continue
		}
		if java, err := realPath(java); err == nil && java != self {
			return java, true
		}
	}
	return "", false
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// OpenJDK describes the JDK installed in home.
func OpenJDK(home string) (JDK, error) {
	jdk, err := readRelease(home)
	if err == nil {
		_, err = os.Stat(jdk.ImagePath())
	}
	if err != nil {
		return JDK{}, fmt.Errorf("%s is not a usable JDK: %w", home, err)
	}
	return jdk, nil
}

func readRelease(home string) (JDK, error) {
	home, err := realPath(home)
	if err != nil {
		return JDK{}, err
	}
	release, err := os.ReadFile(filepath.Join(home, "release"))
	if err != nil {
		return JDK{}, err
	}
	for line := range strings.Lines(string(release)) {
		value, ok := strings.CutPrefix(line, "JAVA_VERSION=")
		if !ok {
			continue
		}
		version := strings.Trim(value, "\" \r\n")
		feature, err := strconv.Atoi(strings.TrimSuffix(version, strings.TrimLeft(version, "0123456789")))
		if err != nil {
			return JDK{}, fmt.Errorf("its release file gives the version as %q", version)
		}
		if feature < 9 {
			return JDK{}, fmt.Errorf("version %s is too old to have a run-time image", version)
		}
		return JDK{home, version, feature}, nil
	}
	return JDK{}, errors.New("its release file has no JAVA_VERSION")
}
