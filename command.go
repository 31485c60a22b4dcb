// The java command: what a command line asks for, from printing help to running a program.

package lungo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pkg/profile"

	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/options"
	machine "github.com/lungo-vm/lungo/internal/vm"
)

// Run does what java would with the arguments, in a VM that it then closes, and returns the exit status.
// An error says why the program could not start, in java's words, or that ctx has ended and the program has been stopped.
func Run(ctx context.Context, args []string, options ...Option) (status int, err error) {
	s := settingsOf(options)
	status, err = s.run(ctx, args)
	return status, errors.Join(err, s.removeScratch())
}

func (s *settings) run(ctx context.Context, args []string) (status int, err error) {
	o, err := s.parse(args)
	if err != nil {
		return 0, err
	}
	out := s.stderr
	if o.ToStdout {
		out = s.stdout
	}
	if o.Action == options.PrintHelp {
		_, err := io.WriteString(out, options.Help())
		return 0, err
	}
	if o.Action == options.ListCache || o.Action == options.ClearCache {
		return 0, prefixed("Error: ", manageCache(o.Action, s.stdout))
	}
	jdk, err := s.findJDK()
	if err != nil {
		return 0, options.Error("Error: " + err.Error())
	}
	if o.Action == options.PrintVersion && o.ShowSettings != "" { // only a running JDK knows them
		if status, err := s.runVM(ctx, o, jdk); status != 0 || err != nil {
			return status, err
		}
	}
	if o.Action == options.PrintVersion || o.ShowVersion {
		if _, err := io.WriteString(out, version(o, jdk)); err != nil || o.Action == options.PrintVersion {
			return 0, err
		}
	}
	if o.ProfileVM != "" {
		mode := map[string]func(*profile.Profile){"cpu": profile.CPUProfile, "mem": profile.MemProfile}[o.ProfileVM]
		defer profile.Start(mode, profile.ProfilePath(o.ProfileVMPath), profile.NoShutdownHook).Stop()
	}
	return s.runVM(ctx, o, jdk)
}

func (s *settings) runVM(ctx context.Context, o *options.Options, jdk classpath.JDK) (status int, err error) {
	config := s.config(o, jdk)
	if o.Action == options.DumpSnapshot {
		return 0, prefixed("Error: cannot make a snapshot: ", machine.Dump(config))
	}
	if status, err = machine.Run(ctx, config); err != nil && ctx.Err() != nil {
		return 0, cancelled(ctx)
	} else if err != nil {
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
		strings.TrimSpace(release+" "+jdk.Date), jdk.Build, jdk.Origin(), machine.Version, o.Execution)
}
