// Package lang implements the natives at the core of the class library: those of Object, System,
// Runtime, numbers and references, and what the JDK asks of the VM as it starts.
package lang

import (
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
)

// Config is what the natives need of the VM.
type Config struct {
	Universe  *class.Universe
	Collector *gc.Collector
	Options   *options.Options
	// Properties are the system properties that the VM and the command line supply.
	Properties map[string]string
	// Platform, unless it is nil, overrides what the process finds out about its platform. Its names have _ for dots.
	Platform map[string]string
	Started  time.Time
	// Halt ends the VM with an exit status. It does not return.
	Halt func(status int)
}

// Register adds the package's natives.
func Register(r *native.Registry, config *Config) {
	r.Add("java/lang/Object", objectMethods)
	r.Add("java/lang/String", stringMethods)
	r.Add("java/lang/StringUTF16", utf16Methods)
	r.Add("java/lang/System", config.systemMethods)
	r.Add("java/lang/Runtime", config.runtimeMethods)
	r.Add("java/lang/Shutdown", config.shutdownMethods)
	r.Add("jdk/internal/util/SystemProps$Raw", config.propertyMethods)
	r.Add("java/util/TimeZone", timeZoneMethods)
	registerNumbers(r)
	registerCallers(r)
	registerLibraries(r)
	config.registerReferences(r)
	config.registerQueries(r)
}
