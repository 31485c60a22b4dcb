// How a method fared, in plain sentences. The terminal and the page share them.

package view

import (
	"fmt"
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
)

// Verdict says how the method ended the run and why, what it counted, and how much it ran.
func (r *Run) Verdict(m *Method) []string {
	sentences := []string{r.outcome(m)}
	for _, c := range slices.Concat(m.Counters, m.Heat) {
		sentences = append(sentences, r.counted(m, c))
	}
	sentences = append(sentences, r.loops(m)...)
	switch self := m.Self.Sum(); {
	case self > 0:
		sentences = append(sentences, fmt.Sprintf("It was running in %s of %s (%s): %s.",
			count(self), plural(len(r.Samples), "samples"), percent(self, len(r.Samples)), m.Self.shares()))
		if m.Total > self {
			sentences = append(sentences, fmt.Sprintf("With what it called, it took %s.", percent(m.Total, len(r.Samples))))
		}
	case m.Total > 0:
		sentences = append(sentences, fmt.Sprintf("No sample found it running, but what it called took %s of them.", percent(m.Total, len(r.Samples))))
	}
	return sentences
}

func (r *Run) outcome(m *Method) string {
	current, nearest := m.Current(), m.Nearest()
	switch {
	case m.Native && current != nil:
		return "It is native, so its compiled code only calls into the VM."
	case m.Native:
		return "It is native, so there is no bytecode to compile."
	case current != nil:
		sentence := fmt.Sprintf("It was compiled %s, and ended the run as %s code.", times(len(m.Compilations)), current.Tier)
		if current.Tier < event.Optimized {
			sentence += r.whyNotOptimized(m)
		}
		return sentence
	case len(m.Compilations) > 0:
		return fmt.Sprintf("It was compiled %s, but its code was retired and it ended the run in the interpreter.", times(len(m.Compilations)))
	case r.InterpretedOnly():
		return "It was not compiled, because the VM ran in interpreted mode."
	case m.Refusal != "":
		return fmt.Sprintf("It was not compiled, although it was hot: %s.", m.Refusal)
	case m.Inlined():
		return "It was not compiled by itself, but it was inlined into its callers."
	case nearest == nil && m.Total == 0:
		return "It was not compiled, and nothing in the recording shows that it ran."
	case nearest != nil && nearest.Reached:
		return "It became hot, but the recording ends before it was compiled."
	}
	return "It was not compiled, because no counter reached its threshold."
}

// whyNotOptimized returns a further sentence about a method that ended as template code, or nothing
// if the run gives no sign of the optimizer.
func (r *Run) whyNotOptimized(m *Method) string {
	asked := slices.ContainsFunc(m.Happenings, func(h Happening) bool {
		hot, ok := h.Event.(event.Hot)
		return ok && hot.Tier >= event.Optimized
	})
	switch {
	case m.Refusal != "":
		return fmt.Sprintf(" It was refused a higher tier: %s.", m.Refusal)
	case m.Best().Tier >= event.Optimized:
		return " Its optimized code was retired."
	case asked:
		return " It was still waiting for the optimizing compiler."
	case !r.optimizing:
		return ""
	case m.Inlined():
		return " Its own code did not get hot enough to be optimized; where it is inlined, it runs in its caller's tier."
	}
	return " It did not get hot enough to be optimized."
}

func times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return count(n) + " times"
}

// Subject names what a counter counts.
func (c *Counter) Subject(m *Method) string {
	if c.BCI == event.NoBCI {
		return string(c.Unit)
	}
	return "loop at " + m.Place(c.BCI)
}

func (r *Run) counted(m *Method, c *Counter) string {
	subject := "It"
	if c.BCI != event.NoBCI {
		subject = "Its " + c.Subject(m)
	}
	switch {
	case c.ForOptimizer && c.Reached:
		return fmt.Sprintf("%s then reached the optimizer's threshold, which is %s in template code.", subject, plural(c.Threshold, string(c.Unit)))
	case c.ForOptimizer:
		return fmt.Sprintf("%s then counted %s in template code, and the optimizer's threshold is %s.", subject, plural(c.Last(), string(c.Unit)), count(c.Threshold))
	case c.Reached:
		return fmt.Sprintf("%s reached the threshold of %s.", subject, plural(c.Threshold, string(c.Unit)))
	case c.Threshold == 0:
		return fmt.Sprintf("%s counted %s.", subject, plural(c.Last(), string(c.Unit)))
	}
	sentence := fmt.Sprintf("%s counted %s", subject, plural(c.Last(), string(c.Unit)))
	if len(m.Compilations) > 0 || m.Inlined() {
		sentence += " in the interpreter"
	}
	sentence += fmt.Sprintf(", and the threshold is %s.", count(c.Threshold))
	if peak := slices.MaxFunc(c.Points, func(a, b Point) int { return a.Count - b.Count }); r.Policy.HalfLife > 0 && peak.Count > c.Last() {
		sentence += fmt.Sprintf(" The count had been %s, but it halves every %s.", count(peak.Count), span(r.Policy.HalfLife))
	}
	return sentence
}

// Decision returns "inlined" or "not inlined", with the reason.
func Decision(e event.Inlining) string {
	verdict := "not inlined"
	if e.Inlined {
		verdict = "inlined"
	}
	return withReason(verdict, e.Reason)
}

// Finding returns what the optimizer did or did not do.
func Finding(e event.Remark) string { return withReason(e.What, e.Reason) }

func withReason(text string, reason event.Reason) string {
	if reason == "" {
		return text
	}
	return text + ": " + string(reason)
}

// DescribePolicy says how hot code was found.
func (r *Run) DescribePolicy() string {
	switch p := r.Policy; {
	case r.InterpretedOnly():
		return "interpreted mode: nothing is compiled"
	case p.Name == "":
		return "unknown"
	case p.Samples > 0:
		return fmt.Sprintf("%s: hot at %s, taken every %s", p.Name, plural(p.Samples, "samples"), span(p.Interval))
	default:
		text := fmt.Sprintf("%s: hot at %s or %s", p.Name, plural(p.Calls, "calls"), plural(p.BackEdges, "back edges"))
		if p.HalfLife > 0 {
			text += ", halved every " + span(p.HalfLife)
		}
		return text
	}
}
