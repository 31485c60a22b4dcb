// Package classpath finds the installed JDK and reads the classes in its run-time image.
// Application jars and folders are read by the JDK's own class loaders.
package classpath

import (
	"cmp"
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
	Build   string // "17.0.15+6"
	Date    string // "2025-04-15", or empty
}

// ImagePath returns the path of the run-time image.
func (j JDK) ImagePath() string { return filepath.Join(j.Home, "lib", "modules") }

// Origin returns the folder that really holds the class library. It is Home, unless that borrows from another.
func (j JDK) Origin() string {
	lib, _ := realPath(filepath.Join(j.Home, "lib")) // OpenJDK has found a file in it
	return filepath.Dir(lib)
}

// OwnJDK opens the folder whose bin/java this program is, if it is one's. If not, it is FindJDK.
func OwnJDK() (JDK, error) {
	self, _ := os.Executable() // if it is unknown, it is in no such folder
	if home, ok := homeOf(self); ok {
		return OpenJDK(home)
	}
	return FindJDK()
}

// homeOf returns the folder of which java is bin/java. Its release file may be a link that leads nowhere.
func homeOf(java string) (home string, ok bool) {
	home, ok = strings.CutSuffix(java, "/bin/java")
	_, err := os.Lstat(filepath.Join(home, "release"))
	return home, ok && err == nil
}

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

// javaOnPath returns the real path of the first java on PATH.
// It passes over this program where that is only linked as java, with no JDK around it.
func javaOnPath() (string, bool) {
	self, _ := os.Executable() // if it is unknown, nothing is passed over
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		java := filepath.Join(dir, "java")
		if info, err := os.Stat(java); err != nil || info.IsDir() || info.Mode()&0o111 == 0 {
			continue
		}
		java, err := realPath(java)
		if _, inHome := homeOf(java); err == nil && (java != self || inHome) {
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
	values := map[string]string{}
	for line := range strings.Lines(string(release)) {
		name, value, _ := strings.Cut(line, "=")
		values[name] = strings.Trim(value, "\" \r\n")
	}
	version, ok := values["JAVA_VERSION"]
	if !ok {
		return JDK{}, errors.New("its release file has no JAVA_VERSION")
	}
	feature, err := strconv.Atoi(strings.TrimSuffix(version, strings.TrimLeft(version, "0123456789")))
	if err != nil {
		return JDK{}, fmt.Errorf("its release file gives the version as %q", version)
	}
	if feature < 9 {
		return JDK{}, fmt.Errorf("version %s is too old to have a run-time image", version)
	}
	return JDK{home, version, feature, cmp.Or(values["JAVA_RUNTIME_VERSION"], version), values["JAVA_VERSION_DATE"]}, nil
}
