// The options of a VM. Most become arguments of java, so that they are checked in one place.

package lungo

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/options"
	machine "github.com/lungo-vm/lungo/internal/vm"
)

// An Option configures [New] or [Run]. Those that name paths, flags or subscribers add up, and of the others the last counts.
type Option func(*settings)

type settings struct {
	jdk            string
	flags          []string
	classPath      []pathEntry
	stdin          io.Reader
	stdout, stderr io.Writer
	subscribers    []event.Subscriber
	snapshot       bool
	ownsProcess    bool
	command        string // as which the process was started

	scratch string // the folder with copies of the files of the class path, once there is one
	err     error
}

// A pathEntry is a path of the operating system, or else a pattern in files.
type pathEntry struct {
	files fs.FS
	name  string
}

func settingsOf(options []Option) *settings {
	s := &settings{command: "lungo", stdout: os.Stdout, stderr: os.Stderr}
	for _, option := range options {
		option(s)
	}
	return s
}

// WithJDK names the folder of the JDK. The default is JAVA_HOME, or else the JDK of the java on PATH.
func WithJDK(home string) Option { return func(s *settings) { s.jdk = home } }

// WithClassPath adds jars and folders to the class path, which is otherwise empty. "lib/*" stands for the jars in lib.
func WithClassPath(paths ...string) Option {
	return func(s *settings) {
		for _, path := range paths {
			s.classPath = append(s.classPath, pathEntry{name: path})
		}
	}
}

// WithClassPathFS adds to the class path the jars and folders in files that the patterns match, as [fs.Glob] does.
// The pattern "." is the root. The JDK reads only real files, so they are copied to a temporary folder until the VM ends.
func WithClassPathFS(files fs.FS, patterns ...string) Option {
	return func(s *settings) {
		if files == nil || len(patterns) == 0 {
			s.err = errors.New("WithClassPathFS needs a file system and a pattern")
		}
		for _, pattern := range patterns {
			s.classPath = append(s.classPath, pathEntry{files, pattern})
		}
	}
}

// WithFlags adds options of java, such as "-XX:+UseG1GC" or "--add-opens=java.base/java.lang=ALL-UNNAMED".
func WithFlags(flags ...string) Option {
	return func(s *settings) { s.flags = append(s.flags, flags...) }
}

// WithMaxHeap limits the Java heap, in bytes. The default is a quarter of the machine's memory, for each VM.
func WithMaxHeap(bytes int64) Option { return WithFlags("-Xmx" + strconv.FormatInt(bytes, 10)) }

// WithProperty sets a system property.
func WithProperty(name, value string) Option {
	return func(s *settings) {
		if name == "" || strings.Contains(name, "=") {
			s.err = fmt.Errorf("%q cannot be the name of a property", name)
		}
		s.flags = append(s.flags, "-D"+name+"="+value)
	}
}

// WithStdin gives System.in its input, which is otherwise empty. Unless r is a file, a goroutine reads it ahead of need.
func WithStdin(r io.Reader) Option { return func(s *settings) { s.stdin = r } }

// WithStdout takes System.out and the logs of the VM, which otherwise go to os.Stdout. Nil discards them.
func WithStdout(w io.Writer) Option { return func(s *settings) { s.stdout = orDiscard(w) } }

// WithStderr takes System.err and the warnings of the VM, which otherwise go to os.Stderr. Nil discards them.
func WithStderr(w io.Writer) Option { return func(s *settings) { s.stderr = orDiscard(w) } }

func orDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
}

// WithSnapshot makes a snapshot of the booted JDK in the user's cache folder, unless there is one for this executable.
// That takes about a second, and every later VM of the executable starts several times sooner.
func WithSnapshot() Option { return func(s *settings) { s.snapshot = true } }

// OwnProcess gives [Run] the process, as java has it. The program gets the signals and the descriptors 0 to 2, and
// options come from JAVA_TOOL_OPTIONS and its like. A missing snapshot is made afterwards, by starting this executable again
// with -Xshare:dump, so that must pass its arguments to Run. Nothing is stopped or freed: the caller is to exit.
//
// command is the name under which it was started, which may be that of a tool such as javac.
func OwnProcess(command string) Option {
	return func(s *settings) { s.ownsProcess, s.command = true, command }
}

// A Policy decides which code is hot enough to compile. It is a [Counters] or a [Sampling].
type Policy interface{ flags() []string }

// Counters is the default policy. A field that is zero keeps its default.
type Counters struct {
	Calls     int           // of a method
	BackEdges int           // trips round a loop
	HalfLife  time.Duration // if it is set, counts decay
}

// Sampling is the policy that looks at the running threads now and then. A field that is zero keeps its default.
type Sampling struct {
	Samples  int // of a method
	Interval time.Duration
}

// WithPolicy chooses how hot spots are found. Durations are rounded up to milliseconds.
func WithPolicy(p Policy) Option { return WithFlags(p.flags()...) }

func (p Counters) flags() []string {
	name := options.Counters
	if p.HalfLife != 0 {
		name = options.Decay
	}
	return slices.Concat([]string{"-XX:CompilePolicy=" + name},
		setting("CompileThreshold", p.Calls), setting("BackEdgeThreshold", p.BackEdges), setting("CounterHalfLife", milliseconds(p.HalfLife)))
}

func (p Sampling) flags() []string {
	return slices.Concat([]string{"-XX:CompilePolicy=" + options.Sampling},
		setting("SampleThreshold", p.Samples), setting("SampleInterval", milliseconds(p.Interval)))
}

func setting(name string, value int) []string {
	if value == 0 {
		return nil
	}
	return []string{"-XX:" + name + "=" + strconv.Itoa(value)}
}

func milliseconds(d time.Duration) int { return int((d + time.Millisecond - 1) / time.Millisecond) }

// parse takes args for what follows the options on a command line.
func (s *settings) parse(args []string) (*options.Options, error) {
	env := func(string) string { return "" }
	if s.ownsProcess {
		env = os.Getenv
	}
	classPath, err := s.classPathFlags()
	if err = cmp.Or(s.err, err); err != nil {
		return nil, err
	}
	o, err := options.ParseAs(s.command, slices.Concat(classPath, s.flags, args), env)
	for _, notice := range o.Notices {
		_, _ = fmt.Fprintln(s.stderr, notice) // there is nowhere to report a failure
	}
	return &o, err
}

func (s *settings) findJDK() (classpath.JDK, error) {
	if s.jdk != "" {
		return classpath.OpenJDK(s.jdk)
	}
	if s.command == "java" || options.Tools[s.command] != "" { // the commands of a JDK do not heed JAVA_HOME
		return classpath.OwnJDK()
	}
	return classpath.FindJDK()
}

func (s *settings) config(o *options.Options, jdk classpath.JDK) machine.Config {
	config := machine.Config{Options: o, JDK: jdk, Stdout: s.stdout, Stderr: s.stderr, Subscribers: s.subscribers, Scratch: s.scratch}
	if s.ownsProcess {
		config.OnMiss = dumpLater
	} else {
		config.Host = &machine.Host{Stdin: s.stdin}
	}
	if s.snapshot && o.Sharing != options.ShareOff && !machine.HasSnapshot(config) {
		_ = machine.Dump(machine.Config{Options: o, JDK: jdk, Host: &machine.Host{}, Stdout: io.Discard, Stderr: io.Discard}) // a failure costs only speed
	}
	return config
}

// withoutProgram returns the configuration for New.
func (s *settings) withoutProgram() (machine.Config, error) {
	const noMain = "Go"
	if s.ownsProcess {
		return machine.Config{}, errors.New("lungo: OwnProcess is only for Run")
	}
	if len(s.classPath) == 0 { // to the JDK, an empty one means the working folder
		s.classPath = []pathEntry{{name: os.DevNull}}
	}
	o, err := s.parse([]string{noMain})
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\nError: Could not create") // the rest speaks of ending the process
		if _, worded := errors.AsType[options.Error](err); worded {
			err = errors.New(strings.TrimPrefix(reason, "Error: "))
		}
		return machine.Config{}, fmt.Errorf("lungo: %w", err)
	}
	if o.Action != options.Run || o.Mode != options.ModeClass || o.Main != noMain || len(o.Args) > 0 {
		return machine.Config{}, fmt.Errorf("lungo: the flags %q name a program or a command, which only Run takes", s.flags)
	}
	delete(o.Properties, "sun.java.command")
	delete(o.Properties, "sun.java.launcher")
	jdk, err := s.findJDK()
	if err != nil {
		return machine.Config{}, fmt.Errorf("lungo: %w", err)
	}
	return s.config(o, jdk), nil
}
