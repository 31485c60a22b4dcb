// The java command: what a command line asks for, from printing help to running a program.

package lungo

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/pkg/profile"

	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/vm"
)

// Run does what java would with the arguments, and returns its exit status. An error is worded as java's.
func Run(args []string) (status int, err error) { return RunAs("lungo", args) }

// RunAs is Run for a program that was started under that name, which may be that of a tool such as javac.
func RunAs(name string, args []string) (status int, err error) {
	o, err := options.ParseAs(name, args, os.Getenv)
	for _, notice := range o.Notices {
		fmt.Fprintln(os.Stderr, notice)
	}
	if err != nil {
		return 0, err
	}
	var out io.Writer = os.Stderr
	if o.ToStdout {
		out = os.Stdout
	}
	if o.Action == options.PrintHelp {
		_, err := io.WriteString(out, options.Help())
		return 0, err
	}
	if o.Action == options.ListCache || o.Action == options.ClearCache {
		return 0, prefixed("Error: ", manageCache(o.Action))
	}
	findJDK := classpath.FindJDK
	if name == "java" || options.Tools[name] != "" { // the commands of a JDK do not heed JAVA_HOME
		findJDK = classpath.OwnJDK
	}
	jdk, err := findJDK()
	if err != nil {
		return 0, options.Error("Error: " + err.Error())
	}
	if o.Action == options.PrintVersion && o.ShowSettings != "" { // only a running JDK knows them
		if status, err := runVM(&o, jdk); status != 0 || err != nil {
			return status, err
		}
	}
	if o.Action == options.PrintVersion || o.ShowVersion {
		if _, err := io.WriteString(out, version(&o, jdk)); err != nil || o.Action == options.PrintVersion {
			return 0, err
		}
	}
	if o.ProfileVM != "" {
		mode := map[string]func(*profile.Profile){"cpu": profile.CPUProfile, "mem": profile.MemProfile}[o.ProfileVM]
		defer profile.Start(mode, profile.ProfilePath(o.ProfileVMPath), profile.NoShutdownHook).Stop()
	}
	return runVM(&o, jdk)
}

func runVM(o *options.Options, jdk classpath.JDK) (status int, err error) {
	config := vm.Config{Options: o, JDK: jdk, Stdout: os.Stdout, Stderr: os.Stderr, OnMiss: dumpLater}
	if o.Action == options.DumpSnapshot {
		return 0, prefixed("Error: cannot make a snapshot: ", vm.Dump(config))
	}
	if status, err = vm.Run(config); err != nil {
		return 0, options.InitError(err.Error())
	}
	return status, nil
}

func prefixed(prefix string, err error) error {
	if err == nil {
		return nil
	}
	return options.Error(prefix + err.Error())
}

// version has the three lines of java's, because scripts read the release, the build and "64-Bit" from them.
func version(o *options.Options, jdk classpath.JDK) string {
	release := `version "` + jdk.Version + `"`
	if o.ToStdout {
		release = jdk.Version
	}
	return fmt.Sprintf("openjdk %s\nOpenJDK Runtime Environment (build %s) in %s\nlungo 64-Bit VM (build %s, %s)\n",
		strings.TrimSpace(release+" "+jdk.Date), jdk.Build, jdk.Origin(), vm.Version, o.Execution)
}
