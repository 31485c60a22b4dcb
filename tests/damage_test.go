// Class files of the test programs, damaged at random.

package tests

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

var judgeClasses = compiled("damage", "testdata/damage/*.java", inlineConcat)

// A specimen is a class file.
type specimen struct {
	name string // in internal form
	data []byte
	// faults counts the places of damage, and the version if that has been changed.
	faults int
}

// specimens returns the classes of the test programs whose names match.
func specimens(t *testing.T, pattern string) (all []specimen) {
	const largest = 20 << 10 // a larger one only takes longer
	classes, wanted := os.DirFS(need(t, programClasses)), regexp.MustCompile(pattern)
	for _, file := range need(t, func() ([]string, error) { return fs.Glob(classes, "*/*.class") }) {
		s := specimen{name: strings.TrimSuffix(file, ".class"), data: need(t, func() ([]byte, error) { return fs.ReadFile(classes, file) })}
		if _, err := classfile.Parse(s.data, classfile.Options{}); err == nil && len(s.data) <= largest && wanted.MatchString(s.name) {
			all = append(all, s)
		}
	}
	return all
}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

// spoil changes one byte of part, mostly to a value that is near enough to mean something.
func spoil(r *rand.Rand, part []byte) {
	at := &part[r.IntN(len(part))]
	*at = pick(r, []byte{*at + 1, *at - 1, *at ^ 1<<r.IntN(8), byte(r.IntN(256)), pick(r, part), pick(r, []byte{0, 0xff, '/', ';', '[', '.', '<'})})
}

// spoilInstruction gives one instruction the opcode of another, or spoils its operands.
func spoilInstruction(r *rand.Rand, code []byte) {
	var instructions [][]byte
	for bci := 0; bci < len(code); {
		in, ok := bytecode.Decode(code, bci)
		if !ok {
			return
		}
		instructions, bci = append(instructions, code[bci:in.Next]), in.Next
	}
	switch one, other := pick(r, instructions), pick(r, instructions); {
	case len(one) == len(other) && r.IntN(2) == 0:
		copy(one, other)
	default:
		spoil(r, one)
	}
}

// damage returns a copy of s with one to three faults: in its code, or else anywhere. One in four claims
// an older version, which has other rules and another verifier.
func (s specimen) damage(r *rand.Rand, inCode bool) specimen {
	data := bytes.Clone(s.data)
	file, _ := classfile.Parse(data, classfile.Options{}) // its parts are views of data
	var bodies, tables [][]byte
	for _, m := range file.Methods {
		if code, ok := m.Code(); ok {
			bodies = append(bodies, code.Bytes)
			if table, ok := code.Attributes.Find("StackMapTable"); ok {
				tables = append(tables, table)
			}
		}
	}
	faults := pick(r, []int{1, 1, 1, 2, 3})
	for range faults {
		switch {
		case inCode && len(tables) > 0 && r.IntN(6) == 0:
			spoil(r, pick(r, tables))
		case inCode && len(bodies) > 0:
			spoilInstruction(r, pick(r, bodies))
		default: // the first half or so is mostly text
			spoil(r, data[pick(r, []int{0, len(data) / 2}):])
		}
	}
	if r.IntN(4) == 0 {
		faults++
		binary.BigEndian.PutUint16(data[6:], pick(r, []uint16{45, 48, 49, 49, 49, 50, 50, 51, 52}))
	}
	return specimen{s.name, data, faults}
}

// damageCount returns a number of damaged classes from the environment, and a source of damage from LUNGO_SEED.
func damageCount(t *testing.T, variable, otherwise string) (int, *rand.Rand) {
	var seed [32]byte
	copy(seed[:], setting("LUNGO_SEED", "1"))
	return need(t, func() (int, error) { return strconv.Atoi(setting(variable, otherwise)) }), rand.New(rand.NewChaCha8(seed))
}

// judge returns the arguments with which a VM prints a line for each class: "accepted", or an error, a tab and its message.
func judge(t *testing.T, classes []specimen) []string {
	var bundle []byte
	for _, s := range classes {
		bundle = append(binary.BigEndian.AppendUint16(bundle, uint16(len(s.name))), strings.ReplaceAll(s.name, "/", ".")...)
		bundle = append(binary.BigEndian.AppendUint32(bundle, uint32(len(s.data))), s.data...)
	}
	file := filepath.Join(t.TempDir(), "bundle")
	if err := os.WriteFile(file, bundle, 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", need(t, judgeClasses), "damage.Judge", need(t, programClasses), file}
}

func verdicts(t *testing.T, vm command, count int) []string {
	out := vm.mustRun(t, t.TempDir())
	if all := strings.Split(strings.TrimSuffix(out.Stdout, "\n"), "\n"); out.Exit == 0 && len(all) == count {
		return all
	}
	t.Fatalf("%v\nexit code %d after %d verdicts\n%s", vm, out.Exit, len(lines(out.Stdout)), out)
	return nil
}

const accepted = "accepted"

// A class with faults in several methods may be refused for either: HotSpot verifies them in the order of their names' addresses.
func TestDamagedClassesGetHotSpotsVerdict(t *testing.T) {
	const perProcess = 2000
	total, r := damageCount(t, "LUNGO_DAMAGE", "2000")
	intact, tally, differences, withOneFault := specimens(t, ""), map[string]int{}, 0, 0
	for done := 0; done < total; done += perProcess {
		batch := make([]specimen, min(perProcess, total-done))
		for i := range batch {
			batch[i] = pick(r, intact).damage(r, i%2 == 0)
		}
		args := judge(t, batch)
		got, want := verdicts(t, lungoCommand(t, args), len(batch)), verdicts(t, need(t, installedJDK).tool("java", args...), len(batch))
		for i, s := range batch {
			ours, _, _ := strings.Cut(got[i], "\t")
			theirs, _, _ := strings.Cut(want[i], "\t")
			if tally[theirs]++; ours == theirs {
				continue
			}
			if differences++; s.faults == 1 {
				withOneFault++
			}
			report := t.Logf
			if ours == accepted || theirs == accepted {
				report = t.Errorf
			}
			report("number %d, %s in version %d, with %d faults\n  lungo: %s\nHotSpot: %s", done+i, s.name, s.data[7], s.faults, got[i], want[i])
			if err := os.WriteFile(filepath.Join(t.ArtifactDir(), fmt.Sprintf("%d.class", done+i)), s.data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Logf("%d of %d verdicts differ, %d of them for one fault. HotSpot's are %v", differences, total, withOneFault, tally)
	if differences*100 > total || withOneFault*1000 > total || tally[accepted] == 0 || tally["VerifyError"] == 0 || tally["ClassFormatError"] == 0 {
		t.Error("too many differ, or the damage misses a kind of verdict")
	}
}

// Damaged code that the verifier accepts may throw, print nonsense or loop for ever, but the VM must stand.
// It comes from programs that only compute.
func TestAcceptedDamageRuns(t *testing.T) {
	const (
		acceptedOneIn = 40 // at the least
		patience      = 3 * time.Second
	)
	total, r := damageCount(t, "LUNGO_DAMAGE_RUNS", "6")
	intact := slices.DeleteFunc(specimens(t, `^(arithmetic|arrays|control|fields|calls|types|jit|optimizer)/\w+$`), func(s specimen) bool {
		return !bytes.Contains(s.data, []byte("([Ljava/lang/String;)V")) || regexp.MustCompile(`java/io/File|java/nio|Unsafe|Process`).Match(s.data)
	})
	var batch []specimen
	for len(batch) < total*acceptedOneIn {
		s := pick(r, intact)
		if damaged := s.damage(r, true); !bytes.Equal(damaged.data[8:], s.data[8:]) {
			batch = append(batch, damaged)
		}
	}
	ran, endings := 0, map[string]int{}
	for i, verdict := range verdicts(t, lungoCommand(t, judge(t, batch)), len(batch)) {
		if verdict != accepted || ran == total {
			continue
		}
		ran++
		dir := filepath.Join(t.ArtifactDir(), strconv.Itoa(i))
		if err := os.CopyFS(dir, fstest.MapFS{batch[i].name + ".class": {Data: batch[i].data}}); err != nil {
			t.Fatal(err)
		}
		flags := pick(r, []string{optimized, optimized + " -XX:DeoptStressInterval=20", optimized + " -XX:GCStressInterval=500"})
		c := lungoCommand(t, append(strings.Fields(flags), "-XX:+VerifyOptimizer", "-Xmx64m",
			"-cp", dir+":"+need(t, programClasses), path.Dir(batch[i].name)+"."+path.Base(batch[i].name)))
		out, err := c.run(t.TempDir(), patience)
		switch {
		case errors.Is(err, errTimeout):
			endings["still running"]++
		case err != nil || strings.Contains(out.Stderr, "goroutine ") || !slices.Contains([]int{0, 1, 99}, out.Exit):
			t.Errorf("%v\nexit code %d, %v\n%s", c, out.Exit, err, out)
		default:
			endings[fmt.Sprint("exit code ", out.Exit)]++
		}
	}
	if t.Logf("endings: %v", endings); ran < total {
		t.Errorf("only %d of %d were accepted", ran, len(batch))
	}
}
