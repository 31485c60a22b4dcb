// The functions that each architecture writes in assembly.

package enter

import "github.com/lungo-vm/lungo/internal/thread"

// Run jumps to c.Resume, and serves the requests of machine code until s clears c.Resume.
func Run(c *thread.Context, s Service)

// ExitAddress returns where machine code jumps to make a request.
func ExitAddress() uintptr

func exit()
func served(c *thread.Context, s Service)
func handler()
func skip()
func handlerAddress() uintptr
