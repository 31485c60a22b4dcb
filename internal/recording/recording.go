// Package recording is the file format of -XX:Record, which docs/recording.md describes.
//
// A recording is a line of JSON for each record. It is only ever appended to, so what
// a killed process leaves behind is good up to its last whole line.
package recording

import (
	"reflect"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// Version changes when a field or a kind changes its meaning or is no longer written. New ones do not change it.
const Version = 2

// A header is the first line.
type header struct {
	Format  string
	Version int
}

const format = "lungo recording"

// A Record is one line of a recording.
type Record struct {
	event.Stamp
	// Body is an event.Event, or a Run, Method, Listing, Counters, Sample or End. It is never a pointer.
	// The file also has the kinds of packed.go, which a Reader unpacks.
	Body any
}

// kinds lists the types of Record.Body. In the file, each goes by its name.
func kinds() map[string]reflect.Type {
	byName := map[string]reflect.Type{}
	for _, body := range []any{
		Run{}, Method{}, Listing{}, Counters{}, Sample{}, End{}, Texts{}, PackedCode{}, PackedListing{},
		event.ThreadStarted{}, event.ClassLoaded{}, event.ClassInitializing{},
		event.CollectorChosen{}, event.Collected{}, event.CycleChanged{},
		event.Hot{}, event.Compiled{}, event.NotCompiled{}, event.Retired{}, event.Swept{}, event.Safepoint{},
		event.Deoptimized{}, event.CacheChanged{},
		event.Inlining{}, event.Remark{}, event.Graph{}, event.MachineCode{}, event.Assembled{},
	} {
		kind := reflect.TypeOf(body)
		byName[kind.Name()] = kind
	}
	return byName
}

// Run is the first record: what was run, and how.
type Run struct {
	VM, Java  string // the versions of lungo and of the class library
	JavaHome  string
	Arch      string // of the machine code: "amd64" or "arm64"
	PID       int
	Started   time.Time
	Directory string   // the working one, against which relative paths count
	Command   string   // the main class, jar or source file, and its arguments
	VMArgs    []string // the options
	ClassPath []string
	Execution string // "mixed mode", "interpreted mode" or "compiled mode"
	Policy    Policy
	// SampleInterval is the time that one Sample stands for.
	SampleInterval time.Duration
	// FromSnapshot says that most of the boot is not recorded, nor the loading of the classes in the snapshot.
	FromSnapshot bool `json:",omitzero"`
}

// Policy says how hot code is found. A setting that the policy does not use is zero.
type Policy struct {
	Name             string        // "counters", "decay" or "sampling"
	Calls, BackEdges int           // the thresholds of the two policies that count
	HalfLife         time.Duration // of the counts, under "decay"
	Samples          int           // the threshold of "sampling"
	Interval         time.Duration // between its samples
	// These are the thresholds of template code, or zero if there is no optimizer.
	OptimizerCalls, OptimizerBackEdges int
}

// Method describes a method, once, before the first record that gives its ID.
type Method struct {
	ID                      event.MethodID
	Class, Name, Descriptor string // the class as Class.getName has it
	Bytecodes               int    // their length
	Native                  bool   `json:",omitzero"`
	SourceFile              string `json:",omitzero"` // without a folder: "Main.java"
	Lines                   []Line `json:",omitzero"` // in order of BCI
}

// A Line says that the bytecode from BCI on comes from that line of the source.
type Line struct {
	BCI  int `json:"b"`
	Line int `json:"l"`
}

// Line returns the source line of a bytecode index, or zero if it is unknown.
func (m *Method) Line(bci int) (line int) {
	for _, entry := range m.Lines {
		if entry.BCI > bci {
			break
		}
		line = entry.Line
	}
	return line
}

// Event returns m as events name it.
func (m *Method) Event() event.Method {
	return event.Method{ID: m.ID, Class: m.Class, Name: m.Name, Descriptor: m.Descriptor, Bytecodes: m.Bytecodes}
}

// Listing is the code of a method that was compiled or inlined, or is not the JDK's and was innermost in a sample.
// Linking rewrites instructions in place, so a later Listing of the same method replaces an earlier one.
type Listing struct {
	Method       event.MethodID
	Bytecode     []Instruction // as javap -c shows it
	RegisterCode []Instruction // event.Place.Index counts these
}

// An Instruction is one entry of a listing. The Text of a switch has several lines.
type Instruction struct {
	BCI  int    `json:"b"`
	Text string `json:"t"`
}

// Counters holds the counters that have changed since the last such record. Every method that has run
// gets at least one, as long as the process is not killed first.
type Counters struct {
	Counters  []Counter `json:",omitzero"` // the interpreter's
	Optimizer []Counter `json:",omitzero"` // those of template code
}

// A Counter is how far a method or a loop has come toward its threshold. It stops there.
// Under the policy "sampling" a method has one counter, of samples, with the BCI event.NoBCI.
type Counter struct {
	Method event.MethodID `json:"m"`
	BCI    int            `json:"b"` // the head of a loop, or event.NoBCI for the calls
	Count  int            `json:"n"`
}

// Sample is the stack of a running thread.
type Sample struct {
	Frames    []Frame // innermost first
	Truncated bool    `json:",omitzero"` // the outermost frames are missing
}

// A Frame is one activation in a Sample.
type Frame struct {
	Method  event.MethodID `json:"m"`
	BCI     int            `json:"b"`
	Tier    event.Tier     `json:"t,omitzero"`
	Inlined bool           `json:"i,omitzero"` // into the next frame
}

// End is the last record, unless the process was killed.
type End struct {
	Status int
}
