// What the page shows of one method.

package report

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/code"
)

// chunkSize methods compress well together, and unpack in a few milliseconds.
const chunkSize = 64

// compression takes half the time of the default level, for a tenth more bytes.
const compression = 4

type detailer struct {
	*view.Run
	sources *code.Sources
	lister  code.Lister // of one worker
}

// chunks returns the details of all methods, as gzipped JSON. Disassembly is most of the work, and every core shares it.
func (d detailer) chunks() ([][]byte, error) {
	groups := slices.Collect(slices.Chunk(d.Methods, chunkSize))
	chunks, errs := make([][]byte, len(groups)), make([]error, len(groups))
	var done sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		done.Go(func() {
			d := detailer{d.Run, d.sources, code.NewLister(d.Arch)}
			zip, _ := gzip.NewWriterLevel(nil, compression) // the level is valid
			for i := worker; i < len(groups); i += workers {
				var packed bytes.Buffer
				zip.Reset(&packed)
				errs[i] = errors.Join(json.NewEncoder(zip).Encode(rows(groups[i], d.method)), zip.Close())
				chunks[i] = packed.Bytes()
			}
		})
	}
	done.Wait()
	return chunks, errors.Join(errs...)
}

func (d detailer) method(m *view.Method) object {
	instruction := func(in recording.Instruction) row { return row{in.BCI, m.Line(in.BCI), in.Text} }
	path, source := d.source(m)
	return object{
		"origin": m.Origin(), "verdict": d.Verdict(m), "ticks": m.SelfAt, "file": m.SourceFile, "path": path, "source": source,
		"history":  rows(m.History(), step),
		"bytecode": rows(m.Listing.Bytecode, instruction), "registerCode": rows(m.Listing.RegisterCode, instruction),
		"counters": rows(slices.Concat(m.Counters, m.Heat), func(c *view.Counter) object {
			points := rows(c.Points, func(p view.Point) row { return row{millis(p.Time), p.Count} })
			subject := c.Subject(m)
			if c.ForOptimizer {
				subject += ", in template code"
			}
			return object{"subject": subject, "threshold": c.Threshold, "points": points}
		}),
		"callers": rows(m.AsCallee, func(c view.Call) row {
			caller := d.Method(c.Caller.ID)
			return row{caller.Index, caller.Place(c.BCI), c.In.Owner.Index, c.In.ID, c.In.Tier, c.Inlined, view.Decision(c.Inlining)}
		}),
		"compilations": rows(m.Compilations, d.compilation),
	}
}

func step(s view.Step) row {
	tier := event.Interpreter
	if s.Code != nil {
		tier = s.Code.Tier
	}
	return row{millis(s.Time), s.Kind(), s.Text, tier}
}

// source returns the numbered lines that the method's bytecode comes from, with those around them.
func (d detailer) source(m *view.Method) (path string, excerpt []row) {
	const above, below, bridged = 2, 1, 40
	if len(m.Lines) == 0 {
		return "", nil
	}
	path, lines := d.sources.Find(m.Class, m.SourceFile)
	used := rows(m.Lines, func(l recording.Line) int { return min(l.Line, len(lines)+above+1) })
	slices.Sort(used)
	next := 1
	for i, line := range used {
		if i == 0 || line-next > bridged { // a constructor holds the initializers of far-off fields
			next = max(next, line-above)
		}
		for ; next <= min(line+below, len(lines)); next++ {
			excerpt = append(excerpt, row{next, lines[next-1]})
		}
	}
	return path, excerpt
}

func (d detailer) compilation(c *view.Compilation) object {
	return object{
		"id": c.ID, "tier": c.Tier, "loop": c.BCI != event.NoBCI, "time": millis(c.Time), "bytes": c.CodeBytes, "retired": c.Retired, "best": c == c.Owner.Best(),
		"machineCode": rows(d.lister.List(c.Code), func(p code.Piece) row { return d.piece(c, p) }),
		"inlining": rows(c.Inlining, func(e event.Inlining) row {
			return row{e.Depth, d.Method(e.Callee.ID).Index, d.Method(e.Caller.ID).Place(e.BCI), e.Callee.Bytecodes, e.Inlined, view.Decision(e)}
		}),
		"remarks": rows(c.Remarks, func(e event.Remark) row {
			m := d.Method(e.Method.ID)
			return row{m.Index, e.BCI, m.Place(e.BCI), e.Pass, e.Applied, view.Finding(e)}
		}),
		"assumes": rows(c.Assumptions(), event.Link.String),
		"graphs":  rows(c.Graphs, func(e event.Graph) row { return row{e.Pass, e.Text} }),
	}
}

// piece returns the index of the register code that p belongs to or -1, a note on where it came from
// if that is elsewhere, and its instructions as lines of an offset and a text.
func (d detailer) piece(c *view.Compilation, p code.Piece) row {
	index, note := code.Outermost(p.Place, c.Code).Index, ""
	if p.Method == 0 {
		index, note = -1, "entries and exits"
	} else if p.Caller != event.NoCaller {
		m := d.Method(p.Method)
		note = "inlined " + m.FullName()
		if listing := m.Listing.RegisterCode; p.Index >= 0 && int(p.Index) < len(listing) {
			note += ", " + m.Place(listing[p.Index].BCI)
		}
	}
	lines := make([]byte, 0, 1024)
	for _, in := range p.Instructions {
		lines = append(strconv.AppendInt(append(lines, '\n'), int64(in.Offset), 16), '\t')
		lines = append(lines, in.Text...)
	}
	return row{index, note, string(lines[1:])}
}
