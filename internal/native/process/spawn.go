// Starting a child process.

package process

import (
	"cmp"
	"math"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
)

func spawnMethods() native.Methods {
	return native.Methods{"init()V": prepare, "forkAndExec(I[B[B[BI[BI[B[IZ)I": forkAndExec}
}

// prepare settles what children inherit. A guest leaves that to its host.
func prepare(c *native.Call) error {
	if c.Resources == nil {
		c.T.Blocking(withholdDescriptors)
		passOnDescriptorLimit()
	}
	return nil
}

// withholdDescriptors marks the descriptors that the VM inherited, as those that it opens are already.
func withholdDescriptors() {
	if unix.CloseRange(uint(unix.Stderr+1), math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC) == nil {
		return
	}
	names, _ := posix.List("/proc/self/fd") // the only other way, before Linux 5.11
	for _, name := range names {
		if fd := int(number(name)); fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
}

// passOnDescriptorLimit gives children the VM's limit, as HotSpot does. Go raises the limit at
// its start too, but lowers it again for each child unless the program has set it.
func passOnDescriptorLimit() {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) == nil {
		_ = unix.Setrlimit(unix.RLIMIT_NOFILE, &limit) // failing that, they get the VM's first limit
	}
}

// A command is a program to run, and its surroundings.
type command struct {
	args, env   []string
	directory   *string  // nil for the VM's own
	streams     [3]int32 // the child's standard streams; posix.Closed asks for a pipe
	mergeErrors bool
}

func forkAndExec(c *native.Call) error {
	const programArg, argsArg, envArg, directoryArg, streamsArg, mergeArg = 3, 4, 6, 8, 9, 10
	cmd := command{
		args:        append(cStrings(c, programArg, 1), cStrings(c, argsArg, posix.Int(c, argsArg+1))...),
		env:         os.Environ(),
		streams:     [3]int32(heap.Elements[int32](c.Heap, c.Ref(streamsArg))),
		mergeErrors: c.Bool(mergeArg),
	}
	if c.Ref(directoryArg) != heap.Null {
		cmd.directory = &cStrings(c, directoryArg, 1)[0]
	}
	if c.Ref(envArg) != heap.Null {
		cmd.env = cStrings(c, envArg, posix.Int(c, envArg+1))
	}
	for i, fd := range cmd.streams {
		cmd.streams[i] = int32(c.Resources.Real(int(fd)))
	}
	c.T.Block()
	pid, pipes, err := cmd.start()
	c.T.Unblock()
	if err != nil {
		return startFailure(c, err)
	}
	c.Resources.OwnChild(pid)
	for _, fd := range pipes {
		if fd != posix.Closed {
			c.Resources.OwnAll(int(fd))
		}
	}
	copy(heap.Elements[int32](c.Heap, c.Ref(streamsArg)), pipes[:])
	return c.ReturnInt(int32(pid))
}

// cStrings returns the first count NUL-terminated strings in a byte[] argument.
func cStrings(c *native.Call, i, count int) []string {
	return strings.Split(posix.ByteString(c, i), "\x00")[:count]
}

// startFailure words an error as the JDK's own library would, since build tools look for the number in it.
// No member marks the change of wording, but the releases with the old one have this class.
func startFailure(c *native.Call, err error) error {
	if c.U.Boot.Loaded("java/lang/ProcessImpl$Platform") != nil {
		return throw.Newf(throw.IOException, "error=%d, %s", posix.Errno(err), posix.Strerror(err))
	}
	return throw.Newf(throw.IOException, "Exec failed, error: %d (%s) ", posix.Errno(err), posix.Strerror(err))
}

// start returns the new process, and the parent's end of each pipe that was asked for.
func (cmd command) start() (pid int, pipes [3]int32, err error) {
	pipes = [3]int32{posix.Closed, posix.Closed, posix.Closed}
	defer func() {
		for _, fd := range pipes {
			if err != nil && fd != posix.Closed {
				posix.Release(int(fd))
			}
		}
	}()
	files := make([]uintptr, len(cmd.streams))
	attributes := &syscall.ProcAttr{Env: cmd.env, Files: files}
	if cmd.directory != nil {
		attributes.Dir = *cmd.directory
		if err := checkDirectory(attributes.Dir); err != nil {
			return 0, pipes, err
		}
	}
	for stream, fd := range cmd.streams {
		if files[stream] = uintptr(fd); fd != posix.Closed {
			continue
		}
		var ends [2]int
		if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
			return 0, pipes, err
		}
		parents, childs := ends[0], ends[1]
		if stream == unix.Stdin {
			parents, childs = childs, parents
		}
		defer posix.Release(childs)
		pipes[stream], files[stream] = int32(parents), uintptr(childs)
	}
	if cmd.mergeErrors {
		files[unix.Stderr] = files[unix.Stdout]
	}
	pid, err = search(cmd.args, attributes)
	return pid, pipes, err
}

// checkDirectory fails as chdir(2) would. From the child, that error would pass for a miss in the search.
func checkDirectory(path string) error {
	if path == "" {
		return unix.ENOENT
	}
	return unix.Access(path+"/.", unix.F_OK)
}

// search runs args[0] as execvp(3) does, but on the parent's PATH, whatever the child's is.
func search(args []string, attributes *syscall.ProcAttr) (int, error) {
	program := args[0]
	if program == "" || strings.Contains(program, "/") {
		return run(program, args, attributes)
	}
	directories, set := os.LookupEnv("PATH")
	if !set {
		directories = ":/bin:/usr/bin"
	}
	failure := unix.ENOENT
	for directory := range strings.SplitSeq(directories, ":") {
		path := cmp.Or(directory, ".") + "/" + program
		if strings.HasPrefix(path, "/") && unix.Access(path, unix.F_OK) == unix.ENOENT {
			continue // far cheaper than a fork
		}
		switch pid, err := run(path, args, attributes); err {
		case unix.EACCES:
			failure = unix.EACCES
		case unix.ENOENT, unix.ENOTDIR, unix.ELOOP, unix.ESTALE, unix.ENODEV, unix.ETIMEDOUT:
		default:
			return pid, err
		}
	}
	return 0, failure
}

// run executes the file at path. One that the kernel does not recognize is taken for a shell script.
func run(path string, args []string, attributes *syscall.ProcAttr) (int, error) {
	const shell = "/bin/sh"
	pid, err := syscall.ForkExec(path, args, attributes)
	if err == unix.ENOEXEC {
		return syscall.ForkExec(shell, append([]string{shell, path}, args[1:]...), attributes)
	}
	return pid, err
}
