// Lungo is a Java virtual machine. It takes the command line of java; see docs/options.md.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lungo-vm/lungo"
)

func main() {
	tuneGoRuntime()
	status, err := 0, checkDescriptors()
	if err == nil {
		status, err = lungo.Run(context.Background(), os.Args[1:], lungo.OwnProcess(filepath.Base(os.Args[0])))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}
