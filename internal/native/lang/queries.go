// What the JDK's internals ask about the VM, and the features of HotSpot's that they probe for.

package lang

import (
	"os"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/mmap"
)

func yes() native.Func { return native.Returns(heap.BoolValue(true)) }

// no also serves for zero and for null.
func no() native.Func { return native.Returns(0) }

func (config *Config) registerQueries(r *native.Registry) {
	r.Add("jdk/internal/misc/VM", config.vmMethods)
	r.Add("jdk/internal/misc/CDS", sharingMethods)
	r.Add("jdk/internal/perf/Perf", config.counterMethods)
	for _, query := range [...]struct {
		class, method string
		answer        bool
	}{
		{"java/lang/StringUTF16", "isBigEndian()Z", false},
		{"java/util/concurrent/atomic/AtomicLong", "VMSupportsCS8()Z", true},
		{"jdk/internal/misc/PreviewFeatures", "isPreviewEnabled()Z", config.Options.EnablePreview},
		{"jdk/internal/vm/ForeignLinkerSupport", "isSupported0()Z", false},
	} {
		r.Add(query.class, func() native.Methods {
			return native.Methods{query.method: native.Returns(heap.BoolValue(query.answer))}
		})
	}
}

func (config *Config) vmMethods() native.Methods {
	id := func(get func() int) native.Func {
		return func(c *native.Call) error { return c.ReturnLong(int64(get())) }
	}
	return native.Methods{
		"initialize()V": native.Nothing,
		"getuid()J":     id(os.Getuid), "geteuid()J": id(os.Geteuid), "getgid()J": id(os.Getgid), "getegid()J": id(os.Getegid),

		"getNanoTimeAdjustment(J)J":                         getNanoTimeAdjustment,
		"latestUserDefinedLoader0()Ljava/lang/ClassLoader;": latestUserDefinedLoader,
		"getRuntimeArguments()[Ljava/lang/String;": func(c *native.Call) error {
			return c.ReturnNew(c.NewStrings(config.Options.VMArgs))
		},
	}
}

// getNanoTimeAdjustment returns the time since a given second, or -1 if that is too far off.
func getNanoTimeAdjustment(c *native.Call) error {
	now := time.Now()
	seconds := now.Unix() - c.Long(0)
	if max(seconds, -seconds) >= 1<<32 {
		return c.ReturnLong(-1)
	}
	return c.ReturnLong(seconds*int64(time.Second) + int64(now.Nanosecond()))
}

// sharingMethods say that there is no class data archive, and that none is being made.
func sharingMethods() native.Methods {
	return native.Methods{
		"isDumpingClassList0()Z": no(), "isDumpingArchive0()Z": no(), "isSharingEnabled0()Z": no(), "getCDSConfigStatus()I": no(),
		"getRandomSeedForDumping()J": no(), "needsClassInitBarrier0(Ljava/lang/Class;)Z": no(),
		"initializeFromArchive(Ljava/lang/Class;)V": native.Nothing,
	}
}

// counterMethods make performance counters, which work but are not published to other processes.
func (config *Config) counterMethods() native.Methods {
	return native.Methods{
		"highResCounter()J":   func(c *native.Call) error { return c.ReturnLong(int64(time.Since(config.Started))) },
		"highResFrequency()J": native.Returns(heap.LongValue(int64(time.Second))),
		"createLong(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;": func(c *native.Call) error {
			const size = 8
			at, err := c.U.Space.Allocate(size)
			if err != nil {
				return err
			}
			counter := c.U.Space.Addr(at)
			*mmap.At[int64](counter) = c.Long(4)
			return c.ReturnNew(c.NewDirectBuffer(counter, size))
		},
	}
}
