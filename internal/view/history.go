// What happened to a method, in order and in plain sentences.

package view

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// Kind returns a word or two for what happened.
func (h Happening) Kind() string {
	switch h.Event.(type) {
	case event.Hot:
		return "hot"
	case event.Compiled:
		return "compiled"
	case event.NotCompiled:
		return "refused"
	case event.Retired:
		return "retired"
	case event.Deoptimized:
		return "deoptimized"
	}
	return "receiver"
}

// Sentence tells a happening to someone who is reading about the method m.
func (h Happening) Sentence(m *Method) string {
	switch e := h.Event.(type) {
	case event.Hot:
		subject := "It"
		if e.BCI != event.NoBCI {
			subject = "The loop at " + m.Place(e.BCI)
		}
		return fmt.Sprintf("%s became hot for %s, at %s.", subject, compiler(e.Tier), plural(e.Threshold, string(e.Unit)))
	case event.Compiled:
		return h.Code.sentence()
	case event.NotCompiled:
		return fmt.Sprintf("%s refused it: %s.", capital(compiler(e.Tier)), e.Reason)
	case event.Retired:
		return fmt.Sprintf("Code #%d was retired, because %s.", e.ID, e.Reason)
	case event.Deoptimized:
		place := h.Method.Place(e.BCI)
		if h.Method.Native {
			place = "a call of " + shortName(e.Method)
		} else if h.Method != m {
			place += " of the inlined " + shortName(e.Method)
		}
		for _, call := range h.Within {
			place += fmt.Sprintf(", called at %s of %s", call.Method.Place(call.BCI), shortName(call.Method.Event()))
		}
		code := fmt.Sprintf("#%d", e.ID)
		if owner := h.Code.Owner; owner != nil && owner != m {
			code += " (" + shortName(h.Code.Method) + ")"
		}
		return fmt.Sprintf("A frame of code %s was deoptimized at %s, because %s.", code, place, e.Reason)
	case event.CacheChanged:
		return fmt.Sprintf("The call of %s at %s met %s, and is %s.", shortName(e.Named), m.Place(e.BCI), e.Receiver, cacheState(e))
	}
	return ""
}

func compiler(tier event.Tier) string {
	if tier >= event.Optimized {
		return "the optimizing compiler"
	}
	return "the template compiler"
}

func capital(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }

func (c *Compilation) sentence() string {
	what, why := fmt.Sprintf("%s code #%d", c.Tier, c.ID), string(c.Reason)
	if c.BCI != event.NoBCI {
		what += ", for on-stack replacement at " + c.Owner.Place(c.BCI)
	}
	cost := size(uint64(c.CodeBytes)) + " in " + span(c.Took)
	if hot := c.Trigger; hot != nil {
		why += " (" + plural(hot.Event.Threshold, string(hot.Event.Unit)) + ")"
		if waited := c.Time - c.Took - hot.Time; waited >= time.Millisecond {
			cost += ", after a wait of " + span(waited)
		}
	}
	return fmt.Sprintf("Compiled to %s, because %s: %s.", what, why, cost)
}

// A Step is a happening, told together with those that belong to it.
type Step struct {
	Happening
	Text string
}

// History returns what happened to a method. A compilation tells of the counter that asked for it, a
// deoptimization of the retirement that it caused, and the like frames of a recursion are told once.
func (m *Method) History() (steps []Step) {
	answered := map[Timed[event.Hot]]bool{}
	for _, c := range m.Compilations {
		if c.Trigger != nil {
			answered[*c.Trigger] = true
		}
	}
	for rest := m.Happenings; len(rest) > 0; {
		step, n := Step{rest[0], rest[0].Sentence(m)}, 1
		for n < len(rest) && reflect.DeepEqual(rest[n].Event, step.Event) {
			n++
		}
		if n > 1 {
			step.Text += fmt.Sprintf(" This happened %s.", times(n))
		}
		rest = rest[n:]
		switch e := step.Event.(type) {
		case event.Hot:
			if answered[Timed[event.Hot]{step.Stamp, e}] {
				continue
			}
		case event.Deoptimized:
			if len(rest) > 0 && rest[0].Event == event.Event(event.Retired{ID: e.ID, Method: step.Code.Method, Tier: step.Code.Tier, Reason: e.Reason}) {
				step.Text, rest = step.Text+" The code was retired.", rest[1:]
			}
		}
		steps = append(steps, step)
	}
	return steps
}
