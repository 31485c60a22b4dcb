// The page, used in a browser.

package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/code"
	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

func open(t *testing.T, run *view.Run) viewtest.Browser {
	t.Helper()
	dir, sources := t.TempDir(), new(code.Sources)
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "Main.java"), []byte(viewtest.Source), 0o666), sources.Add(dir)); err != nil {
		t.Fatal(err)
	}
	return viewtest.Open(t, func(w io.Writer) error { return Write(w, run, sources) })
}

func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')`, selector)
}

func number(selector string) string {
	return fmt.Sprintf(`document.querySelectorAll(%q).length`, selector)
}

func shows(text string) string {
	return fmt.Sprintf(`document.querySelector('main').textContent.includes(%q)`, text)
}

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

func keys(text string) chromedp.Action[chromedp.Void] {
	return chromedp.SendKeys(chromedp.CSS("input"), text)
}

func TestPage(t *testing.T) {
	b := open(t, viewtest.Run(t, 0))
	b.Until(number("canvas"), "5")
	b.Until(texts(".frame"), "all|Main.main|"+viewtest.Hostile+".run|Main.sum|Main$Inner.twice")
	b.Do(click(`.frame[title^="p.Main.sum"]`))
	b.Until(texts(".status"), "p.Main.sum(int) · 4 samples (80.0%): 25.0% interpreter, 25.0% template, 50.0% optimized")

	// Dragging over the last quarter of the timeline leaves the samples of optimized code.
	b.Eval(`(() => {
		const plot = document.querySelector('.u-over'), box = plot.getBoundingClientRect();
		for (const [type, x] of [['mouseenter', .75], ['mousemove', .75], ['mousedown', .75], ['mousemove', .99], ['mouseup', .99]])
			plot.dispatchEvent(new MouseEvent(type, {clientX: box.left + x * box.width, clientY: box.top + 9, movementX: 1, bubbles: true}));
	})()`)
	b.Until(texts(".frame"), "all|Main.main|Main.sum|Main$Inner.twice")
	b.Until(shows("2 samples from"), "true")

	for tab, want := range map[string]string{"methods": viewtest.Hostile, "counters": "1,500", "sites": viewtest.Hostile, "events": "9 MiB to 1 MiB"} {
		b.Do(click(`nav a[href="#` + tab + `"]`))
		b.Until(`document.querySelector('nav .current').hash`, "#"+tab)
		b.Until(shows(want), "true")
		b.Until(number("img"), "0")
	}

	b.Do(click(`nav a[href="#counters"]`))
	b.Until(texts(".u-label"), "at|Main.sum: calls|Main.cold: loop at line 5")

	b.Do(click(`nav a[href="#methods"]`))
	b.Until(texts(".found"), "7 of 7")
	b.Do(keys("main::sum(int\r"))
	b.Until(texts("h1"), "p.Main.sum(int)")
	for _, want := range []string{"ended the run as optimized code", "✗ not inlined: it has a loop", "✓ range check: it was removed", "; inlined p.Main$Inner.twice, line 4"} {
		b.Until(shows(want), "true")
	}
	b.Until(texts(".removed"), "v2 = Check")
	b.Do(click(".code .pane:nth-child(2) .line:nth-child(2)"))
	b.Until(texts(".chosen > :last-child"), "    int b = a + 1; // </script>|iload_0|iconst_1|iadd|istore_1|l1 = AddIK l0 1|inc eax")
	b.Do(click(".code .pane:nth-child(4) .line:nth-child(3)"))
	b.Until(texts(".chosen > :last-child"), "    return twice(b);|iload_1|invokestatic twice|s0 = Call l1|add eax, eax|jo →0")
}

func TestCollector(t *testing.T) {
	run := viewtest.Run(t, 0) // its collection has only the fields that every recording has
	b := open(t, run)
	b.Do(click(`nav a[href="#collector"]`))
	b.Until(texts(".u-label"), "at|heap|at|Young")

	for i, part := range []event.Part{event.ConcurrentStart, event.FinalMark, event.Mixed} {
		run.Collections = append(run.Collections, view.Timed[event.Collected]{Stamp: event.Stamp{Time: run.Duration + time.Duration(i)*time.Second}, Event: event.Collected{
			Part: part, Pause: 3 * time.Millisecond, Eden: event.Space{Before: 8 << 20}, Old: event.Space{Before: 1 << 20, After: 2 << 20},
			Tenuring: event.Tenuring{Ages: []uint64{100, 50}},
		}})
	}
	run.Cycles = append(run.Cycles, view.Timed[event.CycleChanged]{Stamp: event.Stamp{Time: run.Duration}, Event: event.CycleChanged{Took: time.Millisecond}})
	b = open(t, run)
	b.Do(click(`nav a[href="#collector"]`))
	b.Until(texts(".u-label"), "at|eden|survivor|old|at|age 2|age 1|at|Young|Mixed|Remark")
	b.Until(texts(".table tbody tr:first-child td"), "Young|2|4 ms|1 ms|3 ms|3 ms")
}

func TestNothingButTheFirstLine(t *testing.T) {
	first, _, _ := strings.Cut(string(viewtest.Recording(t, 0)), "\n")
	run, err := view.Load(strings.NewReader(first + "\n"))
	if err != nil {
		t.Fatal(err)
	}
	b := open(t, run)
	for _, tab := range []string{"methods", "counters", "sites", "collector", "events", "method/7", ""} {
		b.Eval(fmt.Sprintf("location.hash = %q", tab))
		b.Until(shows("the recording is cut off"), "true")
	}
	b.Until(number("canvas"), "5")
}

// The page stays quick because it makes elements only for what can be seen.
func TestManyMethods(t *testing.T) {
	b := open(t, viewtest.Run(t, 20_000))
	small := func() {
		t.Helper()
		if n, _ := strconv.Atoi(b.Eval(number("*"))); n > 3000 {
			t.Errorf("the document has %d elements", n)
		}
	}
	b.Until(number("canvas"), "5")
	t.Logf("drawn after %s ms", b.Eval("Math.round(performance.now())"))
	small()
	b.Do(click(`nav a[href="#methods"]`))
	b.Until(texts(".found"), "20,007 of 20,007")
	small()
	start := time.Now()
	b.Do(keys("method19999\r"))
	b.Until(texts("h1"), "many.Class1999.method19999()")
	b.Until(shows("inc eax"), "true")
	t.Logf("typed, found and opened in %v", time.Since(start))
}
