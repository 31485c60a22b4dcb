// Package management implements the natives of java.lang.management and com.sun.management,
// except those of ThreadMXBean, which are in package threads.
package management

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Config is what the natives need of the VM.
type Config struct {
	Universe    *class.Universe
	Collector   *gc.Collector
	Threads     *threads.Table
	Options     *options.Options
	Started     time.Time
	CompileTime func() time.Duration
	// CodeCache measures the code cache in bytes, once it has reset the peak if that is asked for.
	CodeCache func(resetPeak bool) (used, peak, committed, capacity int)
	// Containerized reports whether a control group limits the process.
	Containerized func() bool
}

// Register adds the package's natives.
func Register(r *native.Registry, config *Config) {
	r.Add("sun/management/VMManagementImpl", config.vmMethods)
	r.Add("sun/management/ClassLoadingImpl", func() native.Methods {
		return native.Methods{"setVerboseClass(Z)V": config.setVerbose(0, verboseClass)}
	})
	r.Add("com/sun/management/internal/Flag", config.flagMethods)
	r.Add("com/sun/management/internal/HotSpotDiagnostic", func() native.Methods {
		return native.Methods{"dumpHeap0(Ljava/lang/String;Z)V": config.dumpHeap}
	})
	r.Add("com/sun/management/internal/OperatingSystemImpl", systemMethods)
	r.Add("jdk/internal/platform/CgroupMetrics", config.cgroupMethods)
	r.Add("jdk/internal/vm/VMSupport", config.supportMethods)
	(&memory{Config: config}).register(r)
}

func long(get func() int64) native.Func {
	return func(c *native.Call) error { return c.ReturnLong(get()) }
}

func (config *Config) vmMethods() native.Methods {
	o := config.Options
	return native.Methods{
		"getVersion0()Ljava/lang/String;": func(c *native.Call) error { return c.ReturnText("4.0") },
		"initOptionalSupportFields()V":    initOptionalSupportFields,

		"isThreadCpuTimeEnabled()Z":              posix.Answer(true),
		"isThreadAllocatedMemoryEnabled()Z":      posix.Answer(true),
		"isThreadContentionMonitoringEnabled()Z": posix.Answer(false),
		"getVerboseClass()Z":                     posix.Answer(config.isGiven(verboseClass)),
		"getVerboseGC()Z":                        posix.Answer(config.isGiven(verboseGC)),

		"getProcessId()I":                      native.Returns(heap.IntValue(int32(os.Getpid()))),
		"getAvailableProcessors()I":            func(c *native.Call) error { return c.ReturnInt(o.Processors()) },
		"getVmArguments0()[Ljava/lang/String;": func(c *native.Call) error { return c.ReturnNew(c.NewStrings(o.VMArgs)) },

		"getStartupTime()J":        long(config.Started.UnixMilli),
		"getUptime0()J":            long(func() int64 { return time.Since(config.Started).Milliseconds() }),
		"getTotalCompileTime()J":   long(func() int64 { return config.CompileTime().Milliseconds() }),
		"getTotalClassCount()J":    long(config.countClasses),
		"getUnloadedClassCount()J": long(config.Universe.Unloaded),
	}
}

func initOptionalSupportFields(c *native.Call) error {
	for _, feature := range [...]string{
		"compTimeMonitoring", "currentThreadCpuTime", "objectMonitorUsage", "synchronizerUsage", "threadAllocatedMemory",
	} {
		c.U.Set(heap.Null, c.Own(feature+"Support"), heap.BoolValue(true))
	}
	return nil
}

func (config *Config) countClasses() (n int64) {
	for range config.Universe.Defined() {
		n++
	}
	return n + config.Universe.Unloaded()
}

const verboseClass, verboseGC = "-verbose:class", "-verbose:gc"

func (config *Config) isGiven(option string) bool {
	return slices.Contains(config.Options.VMArgs, option)
}

// setVerbose accepts only the setting that the command line gave, since logs subscribe before the VM starts.
func (config *Config) setVerbose(arg int, option string) native.Func {
	return func(c *native.Call) error {
		if c.Bool(arg) != config.isGiven(option) {
			return throw.New(throw.UnsupportedOperationException, "lungo takes "+option+" only on the command line")
		}
		return nil
	}
}

// supportMethods serve the management agent, which publishes what it is told here.
func (config *Config) supportMethods() native.Methods {
	return native.Methods{
		"getVMTemporaryDirectory()Ljava/lang/String;":                       func(c *native.Call) error { return c.ReturnText("/tmp") },
		"initAgentProperties(Ljava/util/Properties;)Ljava/util/Properties;": config.initAgentProperties,
	}
}

func (config *Config) initAgentProperties(c *native.Call) error {
	for name, value := range map[string]string{
		"sun.java.command": config.Options.Properties["sun.java.command"], "sun.jvm.args": strings.Join(config.Options.VMArgs, " "), "sun.jvm.flags": "",
	} {
		if _, err := c.U.CallVirtual(c.T, c.Ref(0), "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", name, value); err != nil {
			return err
		}
	}
	return c.ReturnRef(c.Ref(0))
}
