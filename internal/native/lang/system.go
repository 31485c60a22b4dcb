// System, Runtime and Shutdown.

package lang

import (
	"time"
	"unicode/utf16"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

const maxLibraryName = 240

func (config *Config) systemMethods() native.Methods {
	return native.Methods{
		"arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": arraycopy,
		"identityHashCode(Ljava/lang/Object;)I":               identityHashCode,

		"currentTimeMillis()J": func(c *native.Call) error { return c.ReturnLong(time.Now().UnixMilli()) },
		"nanoTime()J":          config.nanoTime,

		"setIn0(Ljava/io/InputStream;)V":  setStream("in"),
		"setOut0(Ljava/io/PrintStream;)V": setStream("out"),
		"setErr0(Ljava/io/PrintStream;)V": setStream("err"),

		"mapLibraryName(Ljava/lang/String;)Ljava/lang/String;": func(c *native.Call) error {
			if err := c.NonNull(0); err != nil {
				return err
			}
			if len(utf16.Encode([]rune(c.Text(0)))) > maxLibraryName {
				return throw.New(throw.IllegalArgumentException, "name too long")
			}
			return c.ReturnText(libraryPrefix + c.Text(0) + librarySuffix)
		},
	}
}

// nanoTime reads the monotonic clock. Its origin is the epoch, as the wall clock had it at the start.
func (config *Config) nanoTime(c *native.Call) error {
	return c.ReturnLong(config.Started.UnixNano() + int64(time.Since(config.Started)))
}

// setStream writes one of the three fields that are final, but change.
func setStream(name string) native.Func {
	return func(c *native.Call) error {
		c.U.Set(heap.Null, c.Own(name), c.Arg(0))
		return nil
	}
}

func (config *Config) runtimeMethods() native.Methods {
	collector := config.Collector
	return native.Methods{
		"availableProcessors()I": func(c *native.Call) error { return c.ReturnInt(config.Options.Processors()) },
		"maxMemory()J":           func(c *native.Call) error { return c.ReturnLong(collector.Usage().Max) },
		"totalMemory()J":         func(c *native.Call) error { return c.ReturnLong(collector.Usage().Committed) },
		"freeMemory()J": func(c *native.Call) error {
			usage := collector.Usage()
			return c.ReturnLong(usage.Committed - usage.Used)
		},
		"gc()V": func(c *native.Call) error {
			if !config.Options.DisableExplicitGC {
				collector.Collect(c.T)
				collector.AwaitEnqueued(c.T)
			}
			return nil
		},
	}
}

func (config *Config) shutdownMethods() native.Methods {
	return native.Methods{
		"beforeHalt()V": native.Nothing,
		"halt0(I)V": func(c *native.Call) error {
			status := int(c.Int(0))
			c.T.Blocking(func() { config.Halt(status) })
			return nil
		},
	}
}
