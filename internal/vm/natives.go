// The natives of the class library, and the system properties that the VM gives it.

package vm

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/native/extras"
	"github.com/lungo-vm/lungo/internal/native/invoke"
	"github.com/lungo-vm/lungo/internal/native/io"
	"github.com/lungo-vm/lungo/internal/native/lang"
	"github.com/lungo-vm/lungo/internal/native/management"
	"github.com/lungo-vm/lungo/internal/native/net"
	"github.com/lungo-vm/lungo/internal/native/nio"
	"github.com/lungo-vm/lungo/internal/native/process"
	"github.com/lungo-vm/lungo/internal/native/reflect"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/internal/native/unsafe"
	"github.com/lungo-vm/lungo/internal/native/zip"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/snapshot"
)

const vmName = "lungo 64-Bit VM"

func (m *machine) register(r *native.Registry) {
	var platform map[string]string
	if m.dormant {
		platform = snapshot.Platform()
	}
	lang.Register(r, &lang.Config{
		Universe: m.u, Collector: m.collector, Options: m.Options, Properties: m.properties(), Started: m.started, Halt: m.halt,
		Platform: platform,
	})
	threads.Register(r, m.threads)
	management.Register(r, &management.Config{
		Universe: m.u, Collector: m.collector, Threads: m.threads, Options: m.Options, Started: m.started,
		CompileTime: func() time.Duration { return m.engine.compileTime() }, Containerized: isContainerized,
		CodeCache: func(resetPeak bool) (int, int, int, int) { return m.engine.cacheUsage(resetPeak) },
	})
	backtrace.Register(r, m.u)
	reflect.Register(r, &m.Options.Assertions)
	invoke.Register(r)
	unsafe.Register(r)
	io.Register(r)
	nio.Register(r)
	zip.Register(r)
	net.Register(r)
	process.Register(r)
	extras.Register(r, m.collector, m.started)
}

func (m *machine) properties() map[string]string {
	const libraryPath = "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"
	properties := map[string]string{
		"java.home":             m.JDK.Home,
		"sun.boot.library.path": filepath.Join(m.JDK.Home, "lib"),
		"java.library.path":     strings.TrimPrefix(os.Getenv("LD_LIBRARY_PATH")+":"+libraryPath, ":"),

		"java.vm.specification.name":    "Java Virtual Machine Specification",
		"java.vm.specification.vendor":  "Oracle Corporation",
		"java.vm.specification.version": strconv.Itoa(m.JDK.Feature),

		"java.vm.name":    vmName,
		"java.vm.vendor":  "lungo",
		"java.vm.version": Version,
		"java.vm.info":    m.Options.Execution.String(),
		"jdk.debug":       "release",

		"java.awt.headless": "true", // whatever DISPLAY says
	}
	if m.Options.Execution != options.Interpreted {
		properties["sun.management.compiler"] = "lungo 64-Bit Compilers" // without it there is no CompilationMXBean
	}
	maps.Copy(properties, m.Options.Properties)
	return properties
}
