// Package options parses the java command line.
package options

import (
	"cmp"
	"math"
	"runtime"
	"strings"
)

// Options is a parsed command line.
type Options struct {
	Action      Action
	Described   string // the module to describe
	ShowVersion bool   // print the version, then run
	ToStdout    bool   // the help or version was asked for with two dashes, so it goes to standard output

	Mode Mode
	Main string   // with Mode, the arguments of LauncherHelper.checkAndLoadMain
	Args []string // the arguments of the main method

	// Properties holds the -D options and what the launcher derives: java.class.path, sun.java.* and jdk.module.*.
	Properties map[string]string
	VMArgs     []string // what RuntimeMXBean.getInputArguments reports
	Notices    []string // lines for standard error, to print even if Parse fails

	// BootPaths holds the path of each --patch-module by the module's name, and under "" that of -Xbootclasspath/a.
	BootPaths    map[string]string
	ShowSettings string // the -XshowSettings option, if there is one

	Assertions    Assertions
	EnablePreview bool
	NoVerify      bool
	Sharing       Sharing

	// Sizes are in bytes, and 0 leaves the choice to the VM.
	MaxHeap, InitialHeap, StackSize int64
	Collection
	// These size the heap where MaxHeap and InitialHeap do not. They are 25 and 0 unless given.
	MaxRAMPercentage, InitialRAMPercentage    float64
	DisableExplicitGC, ExitOnOutOfMemoryError bool

	MetaspaceSize, MaxMetaspaceSize int64 // 0 unless given
	NoClassGC                       bool
	HeapDumpOnOutOfMemoryError      bool
	HeapDumpPath                    string

	ActiveProcessorCount int  // 0 for the number that the process may use
	ReduceSignals        bool // -Xrs

	Execution                                    Execution
	Batch                                        bool  // a thread waits for the compilations that it asks for
	TieredStopAtLevel                            int   // 4 unless given; at 0, Execution is Interpreted
	CompileThreshold, BackEdgeThreshold          int   // 0 leaves the choice to the VM
	OptimizeThreshold, OptimizeBackEdgeThreshold int   // 0 leaves the choice to the VM
	DraftLife                                    int   // in multiples of the optimizer's threshold
	PassLimit                                    int   // how many optional passes the optimizer runs; math.MaxInt32 unless given
	UseAVX                                       int   // 3 unless given
	CodeCacheSize                                int64 // in bytes; 240 MiB unless given
	VerifyOptimizer                              bool
	CompileLimit                                 int  // how many methods may be compiled; math.MaxInt32 unless given
	Inline                                       bool // true unless turned off

	HotSpots
	PrintCompilation, CITime bool

	GCStressInterval, DeoptStressInterval int // 0 for no stress
	SweepStressInterval                   int // likewise
	VerifyHeap                            bool
	ProfileVM                             string // "cpu", "mem" or ""
	ProfileVMPath                         string // "." unless given
}

func defaults() Options {
	return Options{
		Properties:        map[string]string{classPathProperty: "", "sun.java.launcher": "SUN_STANDARD"},
		BootPaths:         map[string]string{},
		Collection:        defaultCollection(),
		MaxRAMPercentage:  25,
		TieredStopAtLevel: 4,
		CompileLimit:      math.MaxInt32,
		DraftLife:         16,
		PassLimit:         math.MaxInt32,
		CodeCacheSize:     240 << 20,
		UseAVX:            3,
		Inline:            true,
		ProfileVMPath:     ".",
	}
}

// Processors returns the number of processors to report. Go derives GOMAXPROCS from the CPU affinity and the cgroup's quota.
func (o *Options) Processors() int32 {
	return int32(cmp.Or(o.ActiveProcessorCount, runtime.GOMAXPROCS(0)))
}

// Action is what the command line asks for.
type Action uint8

// The actions.
const (
	Run Action = iota
	PrintVersion
	PrintHelp
	DryRun // load the main class, and stop
	ListModules
	DescribeModule
	ValidateModules
	DumpSnapshot
	ListCache
	ClearCache
)

// Sharing says whether to start from a snapshot.
type Sharing uint8

// The values of -Xshare.
const (
	ShareAuto Sharing = iota
	ShareOff          // the cache is neither read nor written
	ShareOn           // it is an error if no snapshot can be used
)

// Mode says what Options.Main names. The values are those of sun.launcher.LauncherHelper.
type Mode int

// The launch modes.
const (
	ModeClass  Mode = 1 + iota
	ModeJar         // a jar file, which is also the class path
	ModeModule      // "module" or "module/class"
	ModeSource      // SourceLauncher; the source file is the first of Args
)

// SourceLauncher is the class that compiles and runs a source file, in JDK 11 to 21.
const SourceLauncher = "jdk.compiler/com.sun.tools.javac.launcher.Main"

// Execution selects between the interpreter and the compiler.
type Execution uint8

// The kinds of execution.
const (
	Mixed       Execution = iota
	Interpreted           // -Xint
	Compiled              // -Xcomp
)

// String returns the execution mode as java.vm.info words it.
func (e Execution) String() string {
	return [...]string{"mixed mode", "interpreted mode", "compiled mode"}[e]
}

// Error is a mistake on the command line. Print it as it is to standard error, and exit with status 1.
type Error string

func (e Error) Error() string { return string(e) }

// launcherError words a mistake that java finds before it starts a VM.
func launcherError(message string) error { return Error("Error: " + message) }

// vmError words a mistake that java finds in the VM's own options.
func vmError(lines ...string) error {
	return Error(strings.Join(lines, "\n") + "\nError: Could not create the Java Virtual Machine." +
		"\nError: A fatal exception has occurred. Program will exit.")
}

// InitError words a mistake that java finds as the VM starts.
func InitError(message string) error {
	return Error("Error occurred during initialization of VM\n" + message)
}
