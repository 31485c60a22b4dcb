// The flags of HotSpotDiagnosticMXBean: those of HotSpot's that have a true answer here. None can be changed.

package management

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

const flagClass, originClass = "com/sun/management/internal/Flag", "com/sun/management/VMOption$Origin"

// flags returns the values by name. Each is a bool, an int64 or a float64.
func (config *Config) flags() map[string]any {
	o, usage, chosen := config.Options, config.Collector.Usage(), config.Collector.Describe()
	directMemory, _ := strconv.ParseInt(o.Properties["sun.nio.MaxDirectMemorySize"], 10, 64) // zero if it is not set
	return map[string]any{
		"UseCompressedOops": true, "UseCompressedClassPointers": true,
		"ObjectAlignmentInBytes": int64(heap.WordSize), "CompactStrings": true, "UseContainerSupport": true,
		"UseSerialGC": o.Collector == event.Serial, "UseParallelGC": o.Collector == event.Parallel, "UseG1GC": o.Collector == event.G1,
		"UseParNewGC": o.Collector == event.ParNew || o.Collector == event.CMS, "UseConcMarkSweepGC": o.Collector == event.CMS,
		"UseZGC": false, "UseShenandoahGC": false,
		"ParallelGCThreads": int64(chosen.Workers), "ConcGCThreads": int64(chosen.ConcurrentWorkers), "GCTimeRatio": int64(o.GCTimeRatio),
		"SurvivorRatio": int64(o.SurvivorRatio), "TargetSurvivorRatio": int64(o.TargetSurvivorRatio), "UseTLAB": o.UseTLAB,
		"PretenureSizeThreshold": o.PretenureSizeThreshold, "ExplicitGCInvokesConcurrent": o.ExplicitGCInvokesConcurrent,
		"HeapDumpOnOutOfMemoryError": o.HeapDumpOnOutOfMemoryError, "ClassUnloading": !o.NoClassGC,
		"MaxMetaspaceSize": cmp.Or(o.MaxMetaspaceSize, -1),

		"MaxHeapSize": usage.Max, "InitialHeapSize": o.InitialHeap, "NewSize": o.NewSize,
		"MaxRAMPercentage": o.MaxRAMPercentage, "MaxDirectMemorySize": directMemory,
		"MaxTenuringThreshold": int64(o.MaxTenuringThreshold), "ThreadStackSize": config.Threads.DefaultStackSize() >> 10,
		"DisableExplicitGC": o.DisableExplicitGC, "ExitOnOutOfMemoryError": o.ExitOnOutOfMemoryError,
		"ActiveProcessorCount": int64(cmp.Or(o.ActiveProcessorCount, -1)), "TieredStopAtLevel": int64(o.TieredStopAtLevel),
		"Inline": o.Inline, "PrintCompilation": o.PrintCompilation,
	}
}

func (config *Config) flagMethods() native.Methods {
	values := config.flags()
	all := slices.Sorted(maps.Keys(values))
	return native.Methods{
		"initialize()V":                        native.Nothing,
		"getInternalFlagCount()I":              native.Returns(heap.IntValue(int32(len(all)))),
		"getAllFlagNames()[Ljava/lang/String;": func(c *native.Call) error { return c.ReturnNew(c.NewStrings(all)) },

		// It fills an array with the named flags, or with all, and returns how many there are.
		"getFlags([Ljava/lang/String;[L" + flagClass + ";I)I": func(c *native.Call) error {
			names := all
			if c.Ref(0) != heap.Null {
				names = nil
				for _, name := range heap.Elements[heap.Ref](c.Heap, c.Ref(0)) {
					if name := c.U.GoString(name); values[name] != nil {
						names = append(names, name)
					}
				}
			}
			for i, name := range names {
				b := c.Build()
				flag, err := b.Result(config.newFlag(c, b, name, values[name]))
				if err != nil {
					return err
				}
				c.Heap.SetElement(c.Ref(1), i, flag)
			}
			return c.ReturnInt(int32(len(names)))
		},
	}
}

func (config *Config) newFlag(c *native.Call, b *native.Builder, name string, value any) thread.Handle {
	var boxed thread.Handle
	switch value := value.(type) {
	case bool:
		boxed = b.Hold(c.U.Box(c.T, classfile.Boolean, heap.BoolValue(value)))
	case int64:
		boxed = b.Hold(c.U.Box(c.T, classfile.Long, heap.LongValue(value)))
	case float64:
		boxed = b.Hold(c.U.Box(c.T, classfile.Double, heap.DoubleValue(value)))
	}
	origin := "DEFAULT"
	if slices.ContainsFunc(config.Options.VMArgs, func(arg string) bool { return sets(arg, name) }) {
		origin = "VM_CREATION"
	}
	const writeable, external = false, true
	return b.Construct(flagClass, "(Ljava/lang/String;Ljava/lang/Object;ZZL"+originClass+";)V", name, boxed, writeable, external,
		b.CallStatic(originClass, "valueOf", "(Ljava/lang/String;)L"+originClass+";", origin))
}

// sets reports whether an option gives the flag its value.
func sets(arg, flag string) bool {
	if text, ok := strings.CutPrefix(arg, "-XX:"); ok {
		name, _, _ := strings.Cut(strings.TrimLeft(text, "+-"), "=")
		return name == flag
	}
	short := map[string]string{"MaxHeapSize": "-Xmx", "InitialHeapSize": "-Xms", "NewSize": "-Xmn", "ThreadStackSize": "-Xss"}[flag]
	return short != "" && strings.HasPrefix(arg, short)
}
