// Package process implements the natives that start, watch and describe processes.
package process

import (
	"os"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

// Register adds the natives of ProcessImpl, ProcessHandleImpl and ProcessEnvironment to r.
func Register(r *native.Registry) {
	r.Add("java/lang/ProcessEnvironment", func() native.Methods { return native.Methods{"environ()[[B": environ} })
	r.Add("java/lang/ProcessImpl", spawnMethods)
	table := newTable()
	r.Add("java/lang/ProcessHandleImpl", table.handleMethods)
	r.Add("java/lang/ProcessHandleImpl$Info", func() native.Methods { return native.Methods{"info0(J)V": table.describe} })
}

// environ returns names and values in alternation.
func environ(c *native.Call) error {
	var words []string
	for _, entry := range os.Environ() {
		if name, value, valid := strings.Cut(entry, "="); valid {
			words = append(words, name, value)
		}
	}
	return c.ReturnNew(c.U.NewArrayOf(c.T, c.U.ByteArray, len(words), func(i int) (heap.Ref, error) { return c.NewBytes([]byte(words[i])) }))
}
