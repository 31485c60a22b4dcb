// A test program, and the directives in its opening comment.

package tests

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// A program is the file programs/<area>/<name>.java.
type program struct {
	area, name string

	flags            []string          // @flags: for both VMs
	args             []string          // @args
	exit             int               // @exit: the code that HotSpot must give
	compareStderr    bool              // @stderr
	gcStressInterval int               // @gcstress
	skips            map[string]string // @skip: the reason for each mode's name
	needsHost        string            // @host: why it cannot run under emulation
}

func (p program) mainClass() string { return p.area + "." + p.name }
func (p program) source() string    { return filepath.Join("programs", p.area, p.name+".java") }

func readProgram(area, name string) (program, error) {
	p := program{area: area, name: name, gcStressInterval: 50}
	source, err := os.ReadFile(p.source())
	if err != nil {
		return p, err
	}
	if err := p.readHeader(string(source)); err != nil {
		return p, fmt.Errorf("%s:%w", p.source(), err)
	}
	return p, nil
}

// readHeader applies the lines of the form "// @directive words" above the package clause.
func (p *program) readHeader(source string) error {
	for i, line := range lines(source) {
		words := strings.Fields(line)
		if len(words) > 0 && words[0] != "//" {
			break
		}
		if len(words) > 1 && strings.HasPrefix(words[1], "@") {
			if err := p.apply(words[1], words[2:]); err != nil {
				return fmt.Errorf("%d: %s: %w", i+1, words[1], err)
			}
		}
	}
	return nil
}

func (p *program) apply(directive string, words []string) (err error) {
	switch directive {
	case "@flags":
		p.flags = append(p.flags, words...)
	case "@args":
		p.args = append(p.args, words...)
	case "@exit":
		p.exit, err = strconv.Atoi(strings.Join(words, " "))
	case "@stderr":
		p.compareStderr = true
	case "@gcstress":
		p.gcStressInterval, err = strconv.Atoi(strings.Join(words, " "))
	case "@skip":
		err = p.skip(words)
	case "@host":
		if p.needsHost = strings.Join(words, " "); p.needsHost == "" {
			err = errors.New("it takes a reason")
		}
	default:
		err = errors.New("there is no such directive")
	}
	return err
}

func (p *program) skip(words []string) error {
	if len(words) < 2 {
		return errors.New("it takes a list of modes and a reason")
	}
	skipped, err := modesNamed(words[0])
	if p.skips == nil {
		p.skips = map[string]string{}
	}
	for _, m := range skipped {
		p.skips[m.name] = strings.Join(words[1:], " ")
	}
	return err
}

func TestHeader(t *testing.T) {
	var got program
	err := got.readHeader("// Prose.\r\n\r\n// @flags -ea -Xmx8m\r\n// @args a b\n// @exit 3\n// @stderr\n" +
		"// @gcstress 7\n// @skip comp,deopt too slow\npackage p;\n// @args c\n")
	want := program{
		flags: []string{"-ea", "-Xmx8m"}, args: []string{"a", "b"}, exit: 3, compareStderr: true,
		gcStressInterval: 7, skips: map[string]string{"comp": "too slow", "deopt": "too slow"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	for _, bad := range []string{"// @flag -ea", "// @exit", "// @gcstress often", "// @skip comp", "// @host", "// @skip fast why"} {
		if new(program).readHeader(bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
