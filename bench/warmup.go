// Measuring one VM's warm-up: a driver calls the program's main method many times in one process.

package bench

import (
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed driver
var driver embed.FS

// A Warmup is the measurement of one process.
type Warmup struct {
	Wall     time.Duration   `json:"wall_ns"`
	Marks    []time.Duration `json:"marks_ns"` // from launch: the start of the first call of main, and the end of each
	Compile  time.Duration   `json:"compile_ns"`
	Compiled int             `json:"compilations"`
}

// calls returns how long each call of main took.
func (w Warmup) calls() []float64 {
	var calls []float64
	for i, end := range w.Marks[1:] {
		calls = append(calls, float64(end-w.Marks[i]))
	}
	return calls
}

// MinCalls is the fewest calls in which a peak can be told from the way up to it.
const MinCalls = 4

// peak returns the time of a call at peak speed, which is the median of the last quarter of them,
// and the time from launch to the first call that is within a tenth of it. Both are 0 if there
// were too few calls.
func (w Warmup) peak() (call, reached time.Duration) {
	calls := w.calls()
	if len(calls) < MinCalls {
		return 0, 0
	}
	peak := estimate(calls[len(calls)-len(calls)/4:]).Center
	first := slices.IndexFunc(calls, func(call float64) bool { return call <= peak*1.1 })
	return time.Duration(peak), w.Marks[first]
}

// readMarks reads what the driver wrote.
func readMarks(path string, launch time.Time) ([]time.Duration, error) {
	data, err := os.ReadFile(path)
	if err != nil || len(data) < 16 {
		return nil, errors.New("the program ended without running its shutdown hooks, so its calls were not timed")
	}
	var marks []time.Duration
	for ; len(data) >= 8; data = data[8:] {
		marks = append(marks, time.Unix(0, int64(binary.BigEndian.Uint64(data))).Sub(launch))
	}
	return marks, nil
}

// A costReport says how to read a VM's -XX:+CITime. If several lines match, they add up.
type costReport struct {
	time, count *regexp.Regexp
	unit        time.Duration
}

var (
	lungoCost = costReport{
		regexp.MustCompile(`compiler: \d+ methods, .*?([0-9.]+) ms`), regexp.MustCompile(`compiler: (\d+) methods, `), time.Millisecond,
	}
	peerCost = costReport{
		regexp.MustCompile(`Total compilation time +: +([0-9.]+) s`), regexp.MustCompile(`Total compiled methods +: +(\d+)`), time.Second,
	}
)

func (r costReport) read(out capture, w *Warmup) error {
	units, timeErr := out.total(r.time)
	count, countErr := out.total(r.count)
	w.Compile, w.Compiled = time.Duration(units*float64(r.unit)), int(count)
	return errors.Join(timeErr, countErr)
}

// separateValue lists java's options whose value is the next argument.
var separateValue = []string{
	"-p", "--module-path", "--upgrade-module-path", "--add-modules", "--limit-modules", "--add-reads",
	"--add-exports", "--add-opens", "--patch-module", "--enable-native-access",
}

// drive rewrites java's arguments so that the driver in the folder classes runs the program.
func drive(program []string, classes, marks string, calls int) ([]string, error) {
	var flags []string
	classPath := os.Getenv("CLASSPATH") // an empty entry is the current folder
	command := func(kind string, rest []string) []string {
		return slices.Concat(flags,
			[]string{"-cp", classPath + ":" + classes, "lungo.bench.Warmup", marks, strconv.Itoa(calls), kind}, rest)
	}
	for i := 0; i < len(program); i++ {
		arg, hasNext := program[i], i+1 < len(program)
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case name == "-m" || name == "--module" || strings.HasSuffix(name, ".java") && arg[0] != '-' || strings.HasPrefix(arg, "@"):
			return nil, fmt.Errorf("%s: to be called many times, a program needs a main class or -jar on the command line", arg)
		case arg == "-jar" && hasNext:
			classPath = program[i+1]
			return command("jar", program[i+1:]), nil
		case name == "--class-path" && joined:
			classPath = value
		case (arg == "-cp" || arg == "-classpath" || arg == "--class-path") && hasNext:
			i++
			classPath = program[i]
		case slices.Contains(separateValue, arg) && hasNext:
			i++
			flags = append(flags, arg, program[i])
		case strings.HasPrefix(arg, "-"):
			flags = append(flags, arg)
		default:
			return command("class", program[i:]), nil
		}
	}
	return nil, errors.New("the program has no main class and no -jar")
}
