// Folded stacks, the input of most flame graph tools.

package export

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/view"
)

// A group is the samples of one thread that have the same stack.
type group struct {
	thread event.ThreadID
	stack  *view.Stack
	count  int64
}

func grouped(run *view.Run) (groups []group) {
	index := map[group]int{}
	for _, sample := range run.Samples {
		key := group{thread: sample.Thread, stack: sample.Stack}
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, key)
		}
		groups[index[key]].count++
	}
	return groups
}

// Folded writes a line for each stack: its frames from the outermost, and its number of samples.
func Folded(w io.Writer, run *view.Run) error {
	counts := map[string]int64{}
	for _, group := range grouped(run) {
		var names []string
		for _, f := range slices.Backward(group.stack.Frames()) {
			names = append(names, strings.ReplaceAll(view.Printable(f.Method.FullName()), ";", `\x3b`)+suffix(f))
		}
		counts[strings.Join(names, ";")] += group.count
	}
	out := bufio.NewWriter(w)
	for _, stack := range slices.Sorted(maps.Keys(counts)) {
		_, _ = fmt.Fprintf(out, "%s %d\n", stack, counts[stack]) // Flush returns the first error
	}
	return out.Flush()
}

// suffix marks a frame's tier as Java profilers do, so that their tools colour it.
func suffix(f *view.Stack) string {
	if f.Inlined {
		return "_[i]"
	}
	return [...]string{view.Interpreted: "_[0]", view.Template: "_[1]", view.Optimized: "_[j]", view.Native: ""}[f.Mode]
}
