// Asking name servers (RFC 1035).

package resolver

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

// errServerFailure says that the servers are there, but could not look up this one name.
var errServerFailure = errors.New("server failure")

// search returns the records of the given kinds for the first meaning of name that has any.
// It passes over a domain that is out of order, but gives up once no server answers.
func (c config) search(name string, kinds []dnsmessage.Type) ([]dnsmessage.ResourceBody, error) {
	failure := ErrNotFound
	for _, candidate := range c.candidates(name) {
		var records []dnsmessage.ResourceBody
		for _, kind := range kinds {
			answers, err := c.ask(candidate, kind)
			if err == errServerFailure {
				failure = ErrTemporary
			} else if err != nil && len(records) == 0 {
				return nil, err
			}
			for _, answer := range answers {
				if answer.Header.Type == kind { // the others are the aliases that led here
					records = append(records, answer.Body)
				}
			}
		}
		if len(records) > 0 {
			return records, nil
		}
	}
	return nil, failure
}

// ask tries each server in turn, until one answers or says that there is no such name.
func (c config) ask(name string, kind dnsmessage.Type) ([]dnsmessage.Resource, error) {
	domain, err := dnsmessage.NewName(name)
	query := dnsmessage.Message{
		Header:    dnsmessage.Header{ID: uint16(rand.Uint32()), RecursionDesired: true},
		Questions: []dnsmessage.Question{{Name: domain, Type: kind, Class: dnsmessage.ClassINET}},
	}
	packed, packErr := query.Pack()
	if err != nil || packErr != nil {
		return nil, nil // nothing can have a malformed name
	}
	failure := ErrTemporary
	for _, server := range slices.Repeat(c.servers, c.attempts) {
		reply, err := c.exchange(server, c.transport, packed)
		if err == nil && reply.Truncated {
			reply, err = c.exchange(server, unix.SOCK_STREAM, packed)
		}
		if err != nil || !answers(reply, query) {
			continue
		}
		switch reply.RCode {
		case dnsmessage.RCodeSuccess, dnsmessage.RCodeNameError:
			return reply.Answers, nil
		case dnsmessage.RCodeServerFailure:
			failure = errServerFailure
		}
	}
	return nil, failure
}

func answers(reply, query dnsmessage.Message) bool {
	return reply.Response && reply.ID == query.ID && slices.EqualFunc(reply.Questions, query.Questions, func(a, b dnsmessage.Question) bool {
		return a.Type == b.Type && strings.EqualFold(a.Name.String(), b.Name.String())
	})
}

// exchange sends one message and receives one, on a socket of the given kind.
func (c config) exchange(server socket.Address, kind int, query []byte) (reply dnsmessage.Message, err error) {
	fd, err := c.dial(server, kind)
	if err != nil {
		return reply, err
	}
	defer posix.Release(fd)
	data, err := roundTrip(fd, kind == unix.SOCK_STREAM, query)
	if err != nil {
		return reply, err
	}
	if err = reply.Unpack(data); reply.Truncated { // it may stop in the middle of a record
		return reply, nil
	}
	return reply, err
}

func (c config) dial(server socket.Address, kind int) (int, error) {
	fd, err := socket.Open(server.Family() == unix.AF_INET6, kind)
	if err != nil {
		return fd, err
	}
	timeout := unix.NsecToTimeval(c.timeout.Nanoseconds())
	if err = cmp.Or(
		unix.SetsockoptTimeval(fd, unix.SOL_SOCKET, unix.SO_RCVTIMEO, &timeout),
		unix.SetsockoptTimeval(fd, unix.SOL_SOCKET, unix.SO_SNDTIMEO, &timeout), // which also bounds connecting
		socket.Connect(fd, server),
	); err != nil {
		posix.Release(fd)
	}
	return fd, err
}

// roundTrip writes query and reads the reply. On a stream, each starts with its length.
func roundTrip(fd int, stream bool, query []byte) ([]byte, error) {
	receive := func(size, flags int) ([]byte, error) {
		buffer := make([]byte, size)
		n, err := posix.Restart(func() (int, error) {
			_, n, err := socket.ReceiveFrom(fd, buffer, flags)
			return n, err
		})
		return buffer[:max(n, 0)], err
	}
	if stream {
		query = append(binary.BigEndian.AppendUint16(nil, uint16(len(query))), query...)
	}
	if err := posix.WriteAll(nil, fd, query); err != nil {
		return nil, err
	}
	if !stream {
		const largest = 4096 // some servers exceed the 512 bytes of RFC 1035
		return receive(largest, 0)
	}
	length, err := receive(2, unix.MSG_WAITALL)
	if len(length) < 2 {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	return receive(int(binary.BigEndian.Uint16(length)), unix.MSG_WAITALL)
}
