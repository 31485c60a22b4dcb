// Package report makes the page of lungo-view html.
//
// The page parses an overview of the whole run when it opens. What it shows of one method is many
// times as much, so that is compressed in chunks, and unpacked when someone asks for it.
package report

import (
	"cmp"
	"embed"
	"io"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/code"
	"github.com/lungo-vm/lungo/internal/view/page"
)

//go:embed assets
var assets embed.FS

// Write writes the page of a run, with the source of the methods that sources has.
func Write(w io.Writer, run *view.Run, sources *code.Sources) error {
	chunks, err := detailer{Run: run, sources: sources}.chunks()
	if err != nil {
		return err
	}
	data := overview(run)
	data["chunks"], data["chunkSize"] = chunks, chunkSize
	return page.Page{Title: title(run) + " · lungo", Data: data, Assets: assets}.Write(w)
}

func title(run *view.Run) string { return cmp.Or(run.Command, "A run") }

// An object is one in JavaScript. A row is a tuple, for long lists; model.js names its members.
type (
	object map[string]any
	row    []any
)

// rows maps a list to JSON that is never null.
func rows[T, R any](items []T, convert func(T) R) []R {
	all := make([]R, len(items))
	for i, item := range items {
		all[i] = convert(item)
	}
	return all
}

// millis keeps microseconds, which is all that the page shows.
func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1e3 }

func overview(run *view.Run) object {
	data := object{
		"title": title(run), "facts": run.Facts(), "duration": millis(run.Duration), "interval": millis(run.SampleInterval),
		"about": strings.Join(append([]string{"lungo", run.VM, "· Java", run.Java, "·", run.Arch, "·"}, run.VMArgs...), " "),
		"methods": rows(run.Methods, func(m *view.Method) row {
			var nearest row
			if c := m.Nearest(); c != nil {
				nearest = row{c.Subject(m), c.Last(), c.Threshold, c.Progress()}
			}
			return row{m.Class, m.Name, m.Parameters(), m.Mode(), m.Self, m.Total, len(m.Compilations), millis(m.CompileTime()), m.Deopts, m.Refusal, m.Inlined(), nearest}
		}),
		"stacks": rows(run.Stacks, func(s *view.Stack) row {
			caller := -1
			if s.Caller != nil {
				caller = s.Caller.Index
			}
			return row{caller, s.Method.Index, s.Mode}
		}),
		"samples":      rows(run.Samples, func(s view.Sample) row { return row{millis(s.Time), s.Stack.Index, s.Thread} }),
		"compilations": rows(run.Compilations, func(c *view.Compilation) row { return row{millis(c.Time), c.Tier, millis(c.Took)} }),
		"collections": rows(run.Collections, func(c view.Timed[event.Collected]) row {
			e, sides := c.Event, func(s event.Space) row { return row{s.Before, s.After} }
			return row{
				millis(c.Time), millis(e.Pause), e.Full, e.Before, e.After, e.Reason,
				e.Part, sides(e.Eden), sides(e.Survivor), sides(e.Old), append([]uint64{}, e.Tenuring.Ages...),
			}
		}),
		"cycles": rows(run.Cycles, func(c view.Timed[event.CycleChanged]) row { return row{millis(c.Time), millis(c.Event.Took)} }),
	}
	if run.Problem != nil {
		data["problem"] = run.Problem.Error()
	}
	threads, events, sites := map[event.ThreadID]string{}, []row{}, []row{}
	for _, s := range run.Samples {
		if threads[s.Thread] == "" {
			threads[s.Thread] = run.Thread(s.Thread)
		}
	}
	for _, h := range run.Happenings {
		if kind := h.Kind(); kind != "hot" && kind != "receiver" { // the counters and the call sites show those
			events = append(events, row{millis(h.Time), kind, h.Method.Index, h.Sentence(h.Method)})
		}
	}
	for _, m := range run.Methods {
		for _, site := range m.Sites {
			receivers := rows(site.Changes, func(c view.Timed[event.CacheChanged]) row {
				return row{c.Event.Receiver, millis(c.Time), run.Method(c.Event.Selected.ID).Index}
			})
			named := site.Changes[0].Event.Named
			sites = append(sites, row{m.Index, site.BCI, m.Place(site.BCI), named.Class + "." + named.Name, site.State(), receivers})
		}
	}
	data["threads"], data["events"], data["sites"] = threads, events, sites
	return data
}
