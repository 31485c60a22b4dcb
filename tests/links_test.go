// The list of what machine code embeds and assumes, as -XX:CompileCommand=print shows it.

package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	linked, linkedSource = "hotspots.Linked", "testdata/hotspots/Linked.java"
	linkedFlags          = allTiers + "-Xbatch -XX:CompileThreshold=50 -XX:Tier4InvocationThreshold=100 -XX:CompileCommand=dontinline,*::apart"
)

var exchangedClasses = sync.OnceValues(func() (string, error) {
	return cached("exchanged", []string{linkedSource}, func(j jdk, dir string) error {
		source, err := os.ReadFile(linkedSource)
		if err != nil {
			return err
		}
		path := filepath.Join(dir, filepath.Base(linkedSource))
		if err := os.WriteFile(path, []byte(strings.Replace(string(source), "int first, second;", "int second, first;", 1)), 0o644); err != nil {
			return err
		}
		return j.javac(dir, []string{path}, "-g")
	})
})

func printLinked(t *testing.T, methods string, args ...string) string {
	return observe(t, t.TempDir(), append(strings.Fields(linkedFlags+" -XX:CompileCommand=print,"+methods), args...)...).Stdout
}

// instructionsIn returns one tier's machine code in a listing, without the addresses of the code itself.
func instructionsIn(listing, tier string) (instructions []string) {
	ownAddress, wanted := regexp.MustCompile(`0x[0-9a-f]{12}\b`), false
	for line := range strings.Lines(listing) {
		if strings.HasPrefix(line, "#") {
			wanted = strings.Contains(line, ", "+tier)
		} else if wanted && strings.HasPrefix(line, "      0x") {
			instructions = append(instructions, strings.TrimSpace(ownAddress.ReplaceAllString(line, "")))
		}
	}
	return instructions
}

// unnamedNumbers returns the large numbers in instructions that have no name.
func unnamedNumbers(instructions []string) (numbers []string) {
	large := regexp.MustCompile(`0x[0-9a-f]{3,}`)
	for _, instruction := range instructions {
		if !strings.Contains(instruction, " ; ") {
			numbers = append(numbers, large.FindAllString(instruction, -1)...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func TestOperandsHaveNames(t *testing.T) {
	template, optimized, _ := strings.Cut(printLinked(t, "*Subject::run", linked), "run(I)V, optimized")
	for _, listing := range []string{template, optimized} {
		expectLines(t, strings.ReplaceAll(listing, "hotspots.", ""),
			`assumes that Subject\$Base::only\(\)I is not overridden$`, `assumes that Subject\$A is initialized$`,
			`; class Subject\$B$`, `; method Subject::apart\(J\)V$`, `; entry of Subject::apart`, `; field Subject\$Base.second$`,
			`; vtable slot of Subject\$Base::sides`, `; hash of Subject\$Shape::sides`, `; Subject.class$`, `; "text"$`, `; code of Subject::run`,
			`; value of Subject.NUMBER$`, `; value of Subject.OUTER.inner.wide$`, `; value of Subject.OUTER.table.length$`, `; Subject.OUTER.inner$`)
	}
	expectLines(t, template, `; counters of hotspots.Subject::run`)
}

// In the second run, records and roots lie elsewhere, fields have changed places, and constants have other values.
// So an instruction that differs depends on the run, and a link is missing if it has no name.
func TestLinksAreComplete(t *testing.T) {
	if isEmulated() || runtime.GOARCH != "amd64" {
		t.Skip("ARM64 builds a number over several instructions, of which only the last has its name")
	}
	const methods = "*Subject::run"
	plain, shifted := printLinked(t, methods, linked), printLinked(t, methods, "-cp", need(t, exchangedClasses), linked, "shifted")
	// Receivers are counted by a hash of their class, so the optimizer may lay out the two differently.
	first, second := unnamedNumbers(instructionsIn(plain, "optimized")), unnamedNumbers(instructionsIn(shifted, "optimized"))
	if len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("the numbers without a name in optimized code are\n%v, and then\n%v", first, second)
	}
	first, second = instructionsIn(plain, "template"), instructionsIn(shifted, "template")
	if len(first) != len(second) {
		t.Fatalf("the templates have %d and %d instructions", len(first), len(second))
	}
	differing := 0
	for i := range first {
		if first[i] == second[i] {
			continue
		}
		if differing++; !strings.Contains(first[i], " ; ") || !strings.Contains(second[i], " ; ") {
			t.Errorf("%q becomes %q", first[i], second[i])
		}
	}
	if differing < len(first)/10 {
		t.Errorf("only %d of %d instructions differ", differing, len(first))
	}
	// In all the JDK's code too, whatever is read at a fixed place has a name, and each name starts from a symbol.
	all := strings.Join(instructionsIn(printLinked(t, "*::*", linked), ""), "\n")
	expectLines(t, all, `; field java.lang.String.value$`, `!^[^;\n]*\[r15\+0x[0-9a-f]{5,}\][^;\n]*$`, `!; .*<unknown>`)
}

func TestFreedCodeLetsGoOfItsConstants(t *testing.T) {
	if got := observe(t, t.TempDir(), "-XX:SweepStressInterval=2000", "hotspots.Held").Stdout; got != "collected\n" {
		t.Errorf("standard output is %q", got)
	}
}
