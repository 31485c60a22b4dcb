// What the rows of the table do with their values.

package options

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	minHeap  = 2 << 20
	maxHeap  = 30 << 30 // what a 32-bit compressed reference can reach, after the VM's other areas
	minStack = 136 << 10
	maxStack = 1 << 30
)

// always makes a setter of a function that cannot fail.
func always(set func(value string)) setter {
	return func(value string) error { set(value); return nil }
}

func assign[T any](field *T, value T) setter { return always(func(string) { *field = value }) }

func sign(field *bool) setter { return always(func(sign string) { *field = sign == "+" }) }

// printing is assign for the options that print to standard output when spelled with two dashes.
func printing[T any](p *parser, field *T, value T) setter {
	return always(func(string) { *field, p.ToStdout = value, strings.HasPrefix(p.arg, "--") })
}

func (p *parser) assertions(enabled bool) setter {
	return always(func(name string) { p.Assertions.add(name, enabled) })
}

func (p *parser) ignoreAloud(string) error {
	p.warn("Ignoring option " + p.arg)
	return nil
}

func (p *parser) refuse(what string) setter {
	return func(string) error { return vmError(p.arg + ": lungo does not support " + what) }
}

func (p *parser) define(definition string) error {
	name, value, _ := strings.Cut(definition, "=")
	if name == "com.sun.management.jmxremote.port" {
		p.warn("Ignoring " + p.arg + ": lungo does not start the JMX agent")
	}
	if reservedProperty(name) {
		p.warn("Ignoring system property " + name + ", whose name is reserved for internal use")
	} else {
		p.Properties[name] = value
	}
	return nil
}

// reservedProperty reports whether only a module option may set the property.
func reservedProperty(name string) bool {
	name, ok := strings.CutPrefix(name, "jdk.module.")
	switch series, _, _ := strings.Cut(name, "."); series {
	case "path", "upgrade", "addmods", "limitmods", "addreads", "addexports", "addopens", "patch", "enable":
		return ok
	}
	return false
}

func (p *parser) property(name string) setter {
	return always(func(value string) { p.Properties[name] = value })
}

// numbered sets the next of the properties name.0, name.1 and so on.
func (p *parser) numbered(name string) setter {
	return always(func(value string) {
		p.Properties[name+"."+strconv.Itoa(p.series[name])] = value
		p.series[name]++
	})
}

func (p *parser) patchModule(patch string) error {
	module, path, ok := strings.Cut(patch, "=")
	if !ok {
		return vmError("Missing '=' in --patch-module specification")
	}
	if module != "" { // which the JDK refuses
		p.BootPaths[module] = path
	}
	return p.numbered("jdk.module.patch")(patch)
}

func (p *parser) appendBootClassPath(path string) {
	if before := p.BootPaths[""]; before != "" {
		path = before + ":" + path
	}
	p.BootPaths[""], p.Properties["jdk.boot.class.path.append"] = path, path
}

func (p *parser) describeModule(name string) { p.Action, p.Described = DescribeModule, name }

func (p *parser) validateModules(string) {
	p.Action = ValidateModules
	p.addProperty("jdk.module.validation", "true")
}

func (p *parser) profile(kind string) error {
	if kind != "cpu" && kind != "mem" {
		return p.improper("ProfileVM must be cpu or mem")
	}
	p.ProfileVM = kind
	return nil
}

// parseSize parses a decimal or hexadecimal number, with an optional suffix for a power of 1024.
func parseSize(s string) (n int64, ok bool) {
	s = strings.ToLower(s)
	base, shift := 10, 0
	if digits, ok := strings.CutPrefix(s, "0x"); ok {
		s, base = digits, 16
	}
	if s != "" {
		if shift = 10 * (1 + strings.IndexByte("kmgt", s[len(s)-1])); shift > 0 {
			s = s[:len(s)-1]
		}
	}
	u, err := strconv.ParseUint(s, base, 63-shift)
	return int64(u) << shift, err == nil
}

// number sets an integer from 0 to limit.
func (p *parser) number(field *int, limit int64) setter {
	return func(value string) error {
		digits, negative := strings.CutPrefix(value, "-")
		n, ok := parseSize(digits)
		if !ok {
			return p.improper()
		}
		if negative || n > limit {
			return p.improper(fmt.Sprintf("%s is outside the allowed range [ 0 ... %d ]", p.arg[len(xx):], limit))
		}
		*field = int(n)
		return nil
	}
}

func (p *parser) percentage(field *float64) setter {
	return func(value string) (err error) {
		if *field, err = strconv.ParseFloat(value, 64); err != nil {
			return p.improper()
		}
		if inRange := *field >= 0 && *field <= 100; !inRange {
			return p.improper(p.arg[len(xx):] + " is outside the allowed range [ 0 ... 100 ]")
		}
		return nil
	}
}

// threshold stores 0 as 1, which also means at once, since the field's 0 stands for the default.
func (p *parser) threshold(field *int) setter {
	return func(value string) error {
		err := p.number(field, math.MaxInt32/2)(value)
		*field = max(*field, 1)
		return err
	}
}

func (p *parser) size(field *int64, least int64, what string) setter {
	return func(value string) error {
		n, ok := parseSize(value)
		if !ok || n < least {
			return vmError("Invalid " + what + ": " + p.arg)
		}
		*field = n
		return nil
	}
}

func (p *parser) codeCacheSize(value string) error {
	const least, most = 64 << 10, 2 << 30
	switch err := p.size(&p.CodeCacheSize, 1, "maximum code cache size")(value); {
	case err != nil:
		return err
	case p.CodeCacheSize < least:
		return vmError(fmt.Sprintf("Invalid ReservedCodeCacheSize=%dK. Must be at least %dK.", p.CodeCacheSize>>10, least>>10))
	case p.CodeCacheSize > most:
		return vmError(fmt.Sprintf("Invalid ReservedCodeCacheSize=%dM. Must be at most %dM.", p.CodeCacheSize>>20, most>>20))
	}
	return nil
}

func (p *parser) stackSize(value string) error {
	switch err := p.size(&p.StackSize, 0, "thread stack size")(value); {
	case err != nil:
		return err
	case p.StackSize > maxStack:
		return vmError("Invalid thread stack size: "+p.arg, "The specified size exceeds the maximum representable size.")
	case p.StackSize != 0 && p.StackSize < minStack:
		return vmError(fmt.Sprintf("The Java thread stack size specified is too small. Specify at least %dk", minStack>>10))
	}
	return nil
}

func (p *parser) directMemory(value string) error {
	n, ok := parseSize(value)
	if !ok {
		return p.improper()
	}
	p.Properties["sun.nio.MaxDirectMemorySize"] = strconv.FormatInt(n, 10)
	return nil
}

// checkHeap checks the heap sizes once the last of them is known.
func (p *parser) checkHeap() error {
	switch {
	case p.MaxHeap != 0 && p.MaxHeap < minHeap:
		return InitError("Too small maximum heap")
	case p.InitialHeap != 0 && p.InitialHeap < minHeap/2:
		return InitError("Too small initial heap")
	case p.MaxHeap != 0 && p.InitialHeap > p.MaxHeap:
		return InitError("Initial heap size set to a larger value than the maximum heap size")
	case p.MaxHeap > maxHeap:
		return InitError(fmt.Sprintf("Too large maximum heap: lungo supports at most -Xmx%dg", maxHeap>>30))
	case p.InitialHeap > maxHeap:
		return InitError(fmt.Sprintf("Too large initial heap: lungo supports at most -Xms%dg", maxHeap>>30))
	}
	return nil
}
