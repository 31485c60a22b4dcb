// javap is the oracle for the listing of bytecode.

package listing

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
)

func TestBytecodeIsAsJavapShowsIt(t *testing.T) {
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	image, err := classpath.OpenImage(jdk.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	// Between them they have switches, wide instructions, invokedynamic, and constants of each kind.
	names := []string{"java/util/Random", "java/util/Formatter", "java/util/regex/Pattern", "java/util/GregorianCalendar", "java/util/Comparator"}
	var got []string
	for _, name := range names {
		data, _, err := image.Class(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := classfile.Parse(data, classfile.Options{MaxVersion: 1 << 10, Trusted: true})
		if err != nil {
			t.Fatal(err)
		}
		for i := range file.Methods {
			code, _ := file.Methods[i].Code()
			for bci, text := range Bytecode(file, code.Bytes) {
				got = append(got, instructionLines(fmt.Sprintf(" %d: %s", bci, text))...)
			}
		}
	}
	out, err := exec.Command(filepath.Join(jdk.Home, "bin", "javap"), append([]string{"-J-Dfile.encoding=UTF-8", "-J-Dstdout.encoding=UTF-8", "-c", "-p"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	want := instructionLines(string(out))
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d lines, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("got  %s\nwant %s", got[i], want[i])
		}
	}
}

var instructionLine = regexp.MustCompile(`(?m)^ +(-?\d+|default): .*`)

// instructionLines returns the instructions and cases in text, with single spaces.
func instructionLines(text string) []string {
	lines := instructionLine.FindAllString(text, -1)
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return lines
}
