// Text for a terminal: numbers as people read them, and a program's names made harmless.

package view

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// Printable replaces each character that would control a terminal, or not show on it, by its escape.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// A sheet is lines of cells. Neighbouring lines that have several cells are aligned.
type sheet struct{ strings.Builder }

func (s *sheet) row(cells ...string) {
	for i, cell := range cells {
		if i > 0 {
			s.WriteByte('\t')
		}
		s.WriteString(Printable(cell))
	}
	s.WriteByte('\n')
}

func (s *sheet) heading(text string) {
	s.row()
	s.row(text)
}

func (s *sheet) write(w io.Writer) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, s.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

// count returns "12,345".
func count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// plural returns "1 call" or "2 calls", given "calls".
func plural(n int, nouns string) string {
	if n == 1 {
		nouns = strings.TrimSuffix(nouns, "s")
	}
	return count(n) + " " + nouns
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

// span returns a length of time with about three digits.
func span(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%d µs", d.Microseconds())
}

// moment returns a time since the VM started, padded to line up with others.
func moment(d time.Duration) string { return fmt.Sprintf("%9.1f ms", d.Seconds()*1e3) }

func size(bytes uint64) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
	case bytes >= 10<<10:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return plural(int(bytes), "bytes")
}

// shares returns "97.0% template, 3.0% interpreter".
func (t Ticks) shares() string {
	var parts []string
	for mode, n := range t {
		if n > 0 {
			parts = append(parts, percent(n, t.Sum())+" "+Mode(mode).String())
		}
	}
	return strings.Join(parts, ", ")
}
