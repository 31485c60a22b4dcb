// The syntax of -Xlog: what is logged, where, and with which decorators.

package eventlog

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// A Topic is a set of topics, each of which is a kind of line with its own tags.
type Topic uint32

const (
	jit Topic = 1 << iota
	inlining
	remarks
	graphs
	deopt
	inlineCache
	classLoad
	classUnload
	classInit
	gc
	gcInit
	gcStart
	gcTask
	gcThreshold
	gcAges
	gcHeap
	gcCPU
	gcMarking
	safepoint
	codeCache
)

var topicTags = [...]string{
	"jit", "jit,inlining", "jit,remarks", "jit,graph", "deopt", "inlinecache", "class,load", "class,unload", "class,init",
	"gc", "gc,init", "gc,start", "gc,task", "gc,age", "gc,age", "gc,heap", "gc,cpu", "gc,marking", "safepoint", "codecache",
}

func (t Topic) tags() string { return topicTags[bits.TrailingZeros32(uint32(t))] }

// A selection at one level takes in the topics at that level and the later ones.
var levels = [...]string{"trace", "debug", "info", "warning", "error", "off"}

func (t Topic) level() int {
	switch t {
	case graphs, gcThreshold:
		return slices.Index(levels[:], "debug")
	case gcAges:
		return slices.Index(levels[:], "trace")
	}
	return slices.Index(levels[:], "info")
}

// Details returns what the stream must provide for the topics.
func (t Topic) Details() (details event.Detail) {
	for topic, detail := range map[Topic]event.Detail{
		inlining: event.OfInlining, remarks: event.OfRemarks, graphs: event.OfGraphs, safepoint: event.OfSafepoints,
	} {
		if t&topic != 0 {
			details |= detail
		}
	}
	return details
}

// The outputs that are not files.
const (
	Stdout = "stdout"
	Stderr = "stderr"
)

// An Output is a destination, and what goes there.
type Output struct {
	Name       string // Stdout, Stderr, or "file=" and a path
	Topics     Topic
	Decorators Decorator
}

// Path returns the file to which o goes, if it goes to one.
func (o Output) Path() (string, bool) { return strings.CutPrefix(o.Name, "file=") }

// Outputs is what all the -Xlog options come to.
type Outputs []Output

// Add applies "[selections][:[output][:[decorators][:options]]]". It returns the parts that lungo has no use for,
// since HotSpot has many more tags, and a start script that asks for them should still run.
func (outputs *Outputs) Add(option string) (ignored []string, err error) {
	parts, err := splitOption(option)
	if err != nil {
		return nil, err
	}
	o := outputs.find(cmp.Or(parts[1], Stdout))
	if path, isFile := o.Path(); isFile && path == "" {
		return nil, errors.New("the file's name is missing")
	}
	for selection := range strings.SplitSeq(cmp.Or(parts[0], "all"), ",") {
		known, err := o.apply(selection)
		if err != nil {
			return nil, err
		}
		if !known {
			ignored = append(ignored, selection)
		}
	}
	if parts[2] != "" {
		o.Decorators, err = parseDecorators(parts[2])
	}
	if parts[3] != "" {
		ignored = append(ignored, parts[3])
	}
	return ignored, err
}

// splitOption cuts at the colons that are not within quotes, and drops the quotes.
func splitOption(option string) (parts [4]string, err error) {
	n, quoted := 0, false
	for _, c := range []byte(option) {
		switch {
		case c == '"':
			quoted = !quoted
		case c == ':' && !quoted && n < len(parts)-1:
			n++
		default:
			parts[n] += string([]byte{c})
		}
	}
	if quoted {
		err = errors.New("a quote is not closed")
	}
	return parts, err
}

func (outputs *Outputs) find(name string) *Output {
	if name != Stdout && name != Stderr {
		name = "file=" + strings.TrimPrefix(name, "file=")
	}
	i := slices.IndexFunc(*outputs, func(o Output) bool { return o.Name == name })
	if i < 0 {
		i, *outputs = len(*outputs), append(*outputs, Output{Name: name, Decorators: defaultDecorators})
	}
	return &(*outputs)[i]
}

// apply takes in "tag[+tag...][*][=level]", and reports whether it could be obeyed.
func (o *Output) apply(selection string) (known bool, err error) {
	names, levelName, _ := strings.Cut(strings.ToLower(selection), "=")
	least := slices.Index(levels[:], cmp.Or(levelName, "info"))
	if least < 0 {
		return false, fmt.Errorf("invalid level '%s'", levelName)
	}
	names, wildcard := strings.CutSuffix(names, "*")
	wanted := strings.Split(strings.NewReplacer("deoptimization", "deopt", "jit+compilation", "jit").Replace(names), "+")
	for topic := jit; topic <= codeCache; topic <<= 1 {
		tags := strings.Split(topic.tags(), ",")
		hasAll := !slices.ContainsFunc(wanted, func(tag string) bool { return !slices.Contains(tags, tag) })
		if names != "all" && (!hasAll || !wildcard && len(wanted) != len(tags)) {
			continue
		}
		known, o.Topics = true, o.Topics&^topic
		if topic.level() >= least {
			o.Topics |= topic
		}
	}
	return known || levelName == "off", nil
}
