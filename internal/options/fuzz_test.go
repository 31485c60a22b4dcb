// Any command line, argument file and environment.

package options

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
)

func FuzzParse(f *testing.F) {
	for _, line := range strings.Split(Help(), "\n") {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] == '-' {
			option := strings.NewReplacer("SIZE", "64m", "=N", "=2", "CLASS::METHOD", "p.C::m*", "[+-]", "+", ",", "").Replace(words[0])
			f.Add(option+" Main", "", "")
		}
	}
	f.Add("-cp *:a @file b", "# note\r\n-Da='b c' \"-Db=\\\n  \\t\" Main", "-ea:p... '-Xss1m'")
	f.Add("-Xlog:gc*=debug,jit:file=log:uptime,tags -XX:CompileCommand=exclude,p/C.m --add-opens m/p=n -m m/p.C", "", "")
	f.Add("-jar file", "PK\x05\x06", "")
	f.Chdir(f.TempDir())
	leavesFolder := regexp.MustCompile(`(^|\W)/|\.\.\W*/`)
	f.Fuzz(func(t *testing.T, line, file, variable string) {
		if leavesFolder.MatchString(line + " " + file + " " + variable) {
			t.Skip()
		}
		fuzztest.Limit(t, len(line)+len(file)+len(variable))
		if err := os.WriteFile("file", []byte(file), 0o666); err != nil {
			t.Fatal(err)
		}
		o, err := parse(line, environment{launcherVariable: variable, "JAVA_TOOL_OPTIONS": variable})
		if _, worded := errors.AsType[Error](err); err != nil && (!worded || err.Error() == "") {
			t.Errorf("the error is %#v", err)
		}
		if err == nil && (o.MaxHeap < 0 || o.MaxHeap > maxHeap || o.StackSize < 0 || o.StackSize > maxStack || o.CodeCacheSize <= 0 || o.Processors() < 1) {
			t.Errorf("a size is out of range in %+v", o)
		}
	})
}
