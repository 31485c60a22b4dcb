// What the command line shows of class unloading and heap dumps.

package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const loaders = "hotspots.Loaders"

func TestUnloadingIsLogged(t *testing.T) {
	const unloading = `\[class,unload\] unloading class hotspots\.Loaders\$Guest 0x[0-9a-f]{16}`
	for flags, want := range map[string][]string{
		"-verbose:class":                 {unloading, `unloaded 3\b`},
		"-Xlog:class+unload":             {unloading, `!class,load`},
		"-Xlog:class+unload -Xnoclassgc": {`!unloading`, `unloaded 0\b`},
	} {
		expectLines(t, observe(t, t.TempDir(), append(strings.Fields(flags), loaders, "3", "1")...).Stdout, want...)
	}
}

// The program never asks for a collection before its end, and its heap has room for all.
func TestDroppedLoadersLeaveMemoryFlat(t *testing.T) {
	flags := allTiers + optimized + " -Xms256m -Xlog:gc,jit:stderr -XX:MetaspaceSize=1m"
	got := observe(t, t.TempDir(), append(strings.Fields(flags), loaders, "2000", "100")...)
	expectLines(t, got.Stderr, `Pause Full \(Metadata GC Threshold\)`, `Guest::applyAsInt compiled \(optimized`, `Guest::applyAsInt retired: a class`)
	for _, pool := range []string{"Metaspace", "CodeCache"} {
		match := regexp.MustCompile(pool + ` (\d+), then (\d+)`).FindStringSubmatch(got.Stdout)
		if match == nil {
			t.Fatalf("no figures for %s:\n%s", pool, got.Stdout)
		}
		half, _ := strconv.Atoi(match[1]) // they are digits
		if end, _ := strconv.Atoi(match[2]); end > half+64<<10 {
			t.Errorf("%s grew from %d to %d bytes", pool, half, end)
		}
	}
}

func TestHeapDumpOnOutOfMemory(t *testing.T) {
	varying := regexp.MustCompile(`\d+`)
	for name, c := range map[string]struct{ flags, file string }{
		"by default":  {"-Xmx16m", "java_pid*.hprof"},
		"in a folder": {"-Xmx16m -XX:HeapDumpPath=dumps", "dumps/java_pid*.hprof"},
		"named":       {"-XX:MaxMetaspaceSize=8m -XX:HeapDumpPath=dumps/mine", "dumps/mine"},
		"over a file": {"-Xmx16m -XX:HeapDumpPath=taken", ""},
	} {
		t.Run(name, func(t *testing.T) {
			run := func(vm func(args []string) command) (string, string) {
				dir := t.TempDir()
				for _, err := range []error{os.Mkdir(filepath.Join(dir, "dumps"), 0o700), os.WriteFile(filepath.Join(dir, "taken"), nil, 0o600)} {
					if err != nil {
						t.Fatal(err)
					}
				}
				args := append(strings.Fields(c.flags), "-XX:+HeapDumpOnOutOfMemoryError", "-cp", need(t, hotSpotClasses), "hotspots.Hoard")
				if strings.Contains(c.flags, "Metaspace") {
					args = append(args, "classes")
				}
				return dir, varying.ReplaceAllString(vm(args).mustRun(t, dir).Stdout, "N")
			}
			dir, got := run(func(args []string) command { return lungoCommand(t, args) })
			if _, want := run(func(args []string) command { return need(t, installedJDK).tool("java", args...) }); got != want {
				t.Errorf("standard output is\n%s\nwant\n%s", got, want)
			}
			if info, err := os.Stat(filepath.Join(dir, "taken")); err != nil || info.Size() != 0 {
				t.Errorf("the file that was there has changed (%v)", err)
			}
			if files, _ := filepath.Glob(filepath.Join(dir, c.file)); c.file != "" && len(files) != 1 { // the pattern is valid
				t.Errorf("the dumps are %q", files)
			}
		})
	}
}
