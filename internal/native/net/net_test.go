package net

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

func TestEchoRequestChecksum(t *testing.T) {
	got, _ := echoRequest(false, 0xffff_f203_f4f5_f6f7)
	if want := []byte{8, 0, 0x1a, 0x0e, 0xff, 0xff, 0xf2, 0x03, 0xf4, 0xf5, 0xf6, 0xf7}; !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestKnockCountsRefusalAndAcceptance(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	open := func(flags int) int {
		fd, err := socket.Open(false, unix.SOCK_STREAM|flags)
		must(err)
		t.Cleanup(func() { posix.Release(fd) })
		return fd
	}
	p := probe{target: socket.IP{Addr: netip.MustParseAddr("127.0.0.1")}, deadline: time.Now().Add(time.Minute)}
	server := open(0)
	must(socket.Bind(server, p.target.At(0)))
	local, err := socket.Local(server)
	must(err)
	for _, state := range []string{"refusing", "listening"} {
		if reached, err := p.knock(open(unix.SOCK_NONBLOCK), local.Port()); !reached {
			t.Errorf("a %s socket was not reached: %v", state, err)
		}
		must(unix.Listen(server, 1))
	}
}

func TestAliasesGroupTheirAddresses(t *testing.T) {
	bound := func(prefix, alias string) binding {
		return binding{prefix: netip.MustParsePrefix(prefix), alias: alias}
	}
	l := link{name: "eth0", index: 2, bindings: []binding{
		bound("192.0.2.1/24", ""), bound("192.0.2.2/24", "eth0:1"), bound("192.0.2.3/24", "eth0:2"), bound("192.0.2.4/24", "eth0:1"),
	}}
	aliases := l.aliases()
	if len(aliases) != 2 || aliases[0].name != "eth0:1" || !aliases[0].has(netip.MustParseAddr("192.0.2.4")) || aliases[0].aliases() != nil {
		t.Errorf("got %+v", aliases)
	}
}
