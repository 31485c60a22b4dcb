// Tables of mounted file systems, in the format of fstab(5).

package nio

import (
	"os"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// A mountTable stands in for the FILE that C reads such a table from.
type mountTable struct {
	lines []string
	next  int
}

type mountTables struct{ posix.Table[*mountTable] }

func (m *mountTables) methods() native.Methods {
	return native.Methods{
		"init()V":         native.Nothing,
		"setmntent0(JJ)J": m.open,
		"getlinelen(J)I":  m.With(skipMountLine),
		"rewind(J)V": m.With(func(_ *native.Call, table *mountTable) error {
			table.next = 0
			return nil
		}),
		"getmntent0(JLsun/nio/fs/UnixMountEntry;JI)I": m.With(readMountEntry),
		"endmntent(J)V": func(c *native.Call) error {
			m.Remove(c.Long(0))
			return nil
		},
	}
}

func (m *mountTables) open(c *native.Call) error {
	path := posix.CString(c, 0)
	text, err := posix.Get(c, func() ([]byte, error) { return os.ReadFile(path) })
	if err != nil {
		return unixException(c, err)
	}
	return c.ReturnLong(m.Add(&mountTable{lines: slices.Collect(strings.Lines(string(text)))}))
}

// skipMountLine returns the length of the next line, or -1 at the end.
func skipMountLine(c *native.Call, table *mountTable) error {
	if table.next == len(table.lines) {
		return c.ReturnInt(-1)
	}
	table.next++
	return c.ReturnInt(int32(len(table.lines[table.next-1])))
}

// readMountEntry fills in the next entry and returns 0, or returns -1 at the end.
func readMountEntry(c *native.Call, table *mountTable) error {
	names := [...]string{"name", "dir", "fstype", "opts"}
	for table.next < len(table.lines) {
		fields := strings.FieldsFunc(table.lines[table.next], func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })
		table.next++
		if len(fields) < len(names) || strings.HasPrefix(fields[0], "#") {
			continue
		}
		for i, name := range names {
			value, err := c.NewBytes([]byte(unescapeMountField(fields[i])))
			if err != nil {
				return err
			}
			posix.SetField(c, c.Ref(1), name, heap.RefValue(value))
		}
		return c.ReturnInt(0)
	}
	return c.ReturnInt(-1)
}

func unescapeMountField(field string) string {
	if !strings.Contains(field, `\`) {
		return field
	}
	return strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`, `\\`, `\`).Replace(field)
}
