// The names and numbers of users and groups.

package posix

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Accounts is the path of a file whose lines start with "name:password:number".
type Accounts string

// The local accounts.
const (
	Users  Accounts = "/etc/passwd"
	Groups Accounts = "/etc/group"
)

// Name returns the name of the account with the given number. The error is ENOENT if there is none.
func (a Accounts) Name(id uint32) (string, error) {
	name, _, err := a.find(func(_ string, other uint32) bool { return other == id })
	return name, err
}

// ID returns the number of the account with the given name. The error is ENOENT if there is none.
func (a Accounts) ID(name string) (uint32, error) {
	_, id, err := a.find(func(other string, _ uint32) bool { return other == name })
	return id, err
}

func (a Accounts) find(matches func(name string, id uint32) bool) (string, uint32, error) {
	text, err := os.ReadFile(string(a))
	if err != nil {
		return "", 0, Errno(err)
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		if len(fields) < 3 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if id, err := strconv.ParseUint(fields[2], 10, 32); err == nil && matches(fields[0], uint32(id)) {
			return fields[0], uint32(id), nil
		}
	}
	return "", 0, unix.ENOENT
}
