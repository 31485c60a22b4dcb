// Reading what a run printed.
//
// Output goes to files and is read a piece at a time, because the harness must stay small: Linux
// starts a child's peak RSS at its parent's.

package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A capture names the files that receive a run's output.
type capture struct{ stdout, stderr string }

// closeRead closes a file that was only read, so that there is nothing to lose.
func closeRead(f *os.File) { _ = f.Close() }

// head returns the first few lines of a file, or nothing if it cannot be read.
func head(path string) string {
	const maxBytes, maxLines = 2000, 8
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer closeRead(f)
	text, _ := io.ReadAll(io.LimitReader(f, maxBytes))
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(lines[:min(len(lines), maxLines)], "\n")
}

// message returns the start of the run's standard error or, if that is empty, of its standard
// output, where HotSpot reports a failure to start.
func (c capture) message() string { return cmp.Or(head(c.stderr), head(c.stdout)) }

// complaint returns the message as lines to append to an error.
func (c capture) complaint() string {
	return strings.TrimRight("\n"+c.message(), "\n")
}

// compare returns an error that quotes the first line at which the standard output differs from
// the file that holds HotSpot's.
func (c capture) compare(reference string) error {
	var readers [2]*bufio.Reader
	for i, path := range []string{c.stdout, reference} {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer closeRead(f)
		readers[i] = bufio.NewReader(f)
	}
	for line := 1; ; {
		got, gotErr := nextPiece(readers[0])
		want, wantErr := nextPiece(readers[1])
		switch {
		case gotErr != nil || wantErr != nil:
			return errors.Join(gotErr, wantErr)
		case !bytes.Equal(got, want):
			return fmt.Errorf("output differs at line %d: %.200q, where HotSpot's first run printed %.200q", line, got, want)
		case len(got) == 0:
			return nil
		}
		line += bytes.Count(got, []byte("\n"))
	}
}

// nextPiece returns the next line, or as much of it as the buffer holds. It is empty at the end.
func nextPiece(r *bufio.Reader) ([]byte, error) {
	piece, err := r.ReadSlice('\n')
	if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
		err = nil
	}
	return piece, err
}

// The lines of -XX:+CITime that give a compiler's speed.
var (
	lungoRates = map[Tier]*regexp.Regexp{
		Template: regexp.MustCompile(`Template compiler: .*, ([0-9.]+) bytecodes/s`),
		Default:  regexp.MustCompile(`Optimizing compiler: .*, ([0-9.]+) bytecodes/s`),
	}
	peerRates = map[Tier]*regexp.Regexp{
		Template: regexp.MustCompile(`C1 \{speed: +([0-9.]+) bytes/s`),
		Default:  regexp.MustCompile(`C2 \{speed: +([0-9.]+) bytes/s`),
	}
)

// compileRate returns the number that the pattern finds in either stream.
func (c capture) compileRate(pattern *regexp.Regexp) (float64, error) {
	rate, err := c.total(pattern)
	if err == nil && rate <= 0 {
		err = errors.New("-XX:+CITime printed no compile speed above 0")
	}
	return rate, err
}

// total adds up the numbers that the pattern's first group finds in both streams.
func (c capture) total(pattern *regexp.Regexp) (float64, error) {
	out, outErr := totalIn(c.stdout, pattern)
	errs, errsErr := totalIn(c.stderr, pattern)
	return out + errs, errors.Join(outErr, errsErr)
}

func totalIn(path string, pattern *regexp.Regexp) (total float64, err error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer closeRead(f)
	for r := bufio.NewReader(f); ; {
		piece, err := nextPiece(r)
		if err != nil || len(piece) == 0 {
			return total, err
		}
		if match := pattern.FindSubmatch(piece); match != nil {
			number, _ := strconv.ParseFloat(string(match[1]), 64) // what is no number adds 0
			total += number
		}
	}
}
