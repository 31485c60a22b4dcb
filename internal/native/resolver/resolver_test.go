package resolver

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// reply answers for a small zone. Over UDP, it truncates the answer for big.test.
func reply(packed []byte, stream bool) []byte {
	var m dnsmessage.Message
	if m.Unpack(packed) != nil {
		return nil
	}
	m.Response = true
	q := m.Questions[0]
	add := func(body dnsmessage.ResourceBody) {
		m.Answers = append(m.Answers, dnsmessage.Resource{Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}, Body: body})
	}
	switch name := q.Name.String(); {
	case name == "www.test." && q.Type == dnsmessage.TypeA:
		add(&dnsmessage.CNAMEResource{CNAME: dnsmessage.MustNewName("real.test.")})
		add(&dnsmessage.AResource{A: [4]byte{192, 0, 2, 1}})
	case name == "www.test.":
		add(&dnsmessage.AAAAResource{AAAA: netip.MustParseAddr("2001:db8::1").As16()})
	case name == "big.test." && stream:
		add(&dnsmessage.AResource{A: [4]byte{192, 0, 2, 2}})
	case name == "big.test.":
		m.Truncated = true
	case name == "1.2.0.192.in-addr.arpa.", name == "1."+strings.Repeat("0.", 23)+"8.b.d.0.1.0.0.2.ip6.arpa.":
		add(&dnsmessage.PTRResource{PTR: dnsmessage.MustNewName("real.test.")})
	case name == "stream.test." && stream:
		add(&dnsmessage.AResource{A: [4]byte{192, 0, 2, 4}})
	case strings.HasSuffix(name, "broken.test."):
		m.RCode = dnsmessage.RCodeServerFailure
	case name == "mismatched.test.":
		m.ID++
		add(&dnsmessage.AResource{A: [4]byte{192, 0, 2, 3}})
	default:
		m.RCode = dnsmessage.RCodeNameError
	}
	packed, _ = m.Pack()
	return packed
}

// serve starts a name server on the loopback address, and returns its port.
func serve(t *testing.T) int {
	tcp, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tcp.Close() })
	udp, err := net.ListenPacket("udp4", tcp.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = udp.Close() })
	go func() {
		buffer := make([]byte, 512)
		for n, client, err := udp.ReadFrom(buffer); err == nil; n, client, err = udp.ReadFrom(buffer) {
			_, _ = udp.WriteTo(reply(buffer[:n], false), client)
		}
	}()
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			var length uint16
			_ = binary.Read(conn, binary.BigEndian, &length)
			query, _ := io.ReadAll(io.LimitReader(conn, int64(length)))
			answer := reply(query, true)
			_, _ = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(answer))), answer...))
			_ = conn.Close()
		}
	}()
	return tcp.Addr().(*net.TCPAddr).Port
}

func newResolver(t *testing.T) Resolver {
	return configured(t, "nameserver 127.0.0.1\nsearch other. test\noptions attempts:1 rotate\n")
}

func configured(t *testing.T, config string) Resolver {
	dir := t.TempDir()
	r := Resolver{Hosts: filepath.Join(dir, "hosts"), Config: filepath.Join(dir, "resolv.conf"), Port: serve(t)}
	for path, text := range map[string]string{
		r.Hosts:  "# comment\r\n\r\n192.0.2.9\tbox Alias # not.this\r\nnonsense box\n2001:db8::9 box\n192.0.2.9 box\n192.0.2.8\n",
		r.Config: config,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func outcome(result any, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(result)
}

func TestAddresses(t *testing.T) {
	r := newResolver(t)
	for _, test := range []struct {
		host     string
		families Families
		want     any
	}{
		{"box", IPv4 | IPv6, "[192.0.2.9 2001:db8::9]"},
		{"box", IPv6, "[2001:db8::9]"},
		{"ALIAS", IPv4 | IPv6, "[192.0.2.9]"},
		{"www.test", IPv4 | IPv6, "[192.0.2.1 2001:db8::1]"},
		{"www", IPv4, "[192.0.2.1]"},
		{"big.test", IPv4, "[192.0.2.2]"},
		{"www.", IPv4, ErrNotFound},
		{"not.this", IPv4, ErrNotFound},
		{"a..b", IPv4, ErrNotFound},
		{strings.Repeat("long.", 60), IPv4, ErrNotFound},
		{"broken.test", IPv4, ErrTemporary},
		{"mismatched.test", IPv4, ErrTemporary},
	} {
		if got := outcome(r.Addresses(test.host, test.families)); got != fmt.Sprint(test.want) {
			t.Errorf("Addresses(%q, %d) = %s, want %v", test.host, test.families, got, test.want)
		}
	}
}

func TestSettings(t *testing.T) {
	for _, test := range []struct {
		name, config, hostname, variable, host string
		want                                   any
	}{
		{name: "a domain that is out of order", config: "search broken.test test", host: "www", want: "[192.0.2.1]"},
		{name: "and no other has the name", config: "search broken.test test", host: "none", want: ErrTemporary},
		{name: "the machine's domain", hostname: "box.test", host: "www", want: "[192.0.2.1]"},
		{name: "another in its place", config: "domain other test", hostname: "box.test", host: "www", want: ErrNotFound},
		{name: "domains from the environment", config: "search other", variable: "LOCALDOMAIN=none test", host: "www", want: "[192.0.2.1]"},
		{name: "datagrams", host: "stream.test", want: ErrNotFound},
		{name: "streams", config: "options use-vc", host: "stream.test", want: "[192.0.2.4]"},
		{name: "options from the environment", variable: "RES_OPTIONS=ndots:2 use-vc", host: "stream.test", want: "[192.0.2.4]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if name, value, ok := strings.Cut(test.variable, "="); ok {
				t.Setenv(name, value)
			}
			r := configured(t, "nameserver 127.0.0.1\n"+test.config)
			r.Hostname = test.hostname
			if got := outcome(r.Addresses(test.host, IPv4)); got != fmt.Sprint(test.want) {
				t.Errorf("Addresses(%q) = %s, want %v", test.host, got, test.want)
			}
		})
	}
}

func TestServersKeepTheirZones(t *testing.T) {
	if _, err := os.Stat("/proc/net/if_inet6"); err != nil {
		t.Skip("no IPv6")
	}
	var scopes []int
	for _, server := range configured(t, "nameserver ::1%lo\nnameserver ::1%7\nnameserver ::1\nnameserver ::1%4\n").config().servers {
		scopes = append(scopes, server.IP().Scope)
	}
	if got, want := fmt.Sprint(scopes), "[1 7 0]"; got != want {
		t.Errorf("the servers have the scopes %s, want %s", got, want)
	}
}

func TestName(t *testing.T) {
	r := newResolver(t)
	for addr, want := range map[string]string{
		"192.0.2.9": "box", "192.0.2.1": "real.test", "2001:db8::1": "real.test", "192.0.2.8": ErrNotFound.Error(),
	} {
		if got := outcome(r.Name(netip.MustParseAddr(addr))); got != want {
			t.Errorf("Name(%s) = %s, want %s", addr, got, want)
		}
	}
}
