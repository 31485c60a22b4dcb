package mmap

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func reserve(t *testing.T, size uintptr) Range {
	r, err := Reserve(size)
	check(t, err)
	t.Cleanup(func() { check(t, r.Release()) })
	return r
}

// expectAccess compares what the kernel allows at a, such as "rw-".
func expectAccess(t *testing.T, a Addr, want string) {
	t.Helper()
	maps, err := os.ReadFile("/proc/self/maps")
	check(t, err)
	got := "unmapped"
	for line := range strings.Lines(string(maps)) {
		var start, end Addr
		var access string
		_, err := fmt.Sscanf(line, "%x-%x %3s", &start, &end, &access)
		if check(t, err); start <= a && a < end {
			got = access
		}
	}
	if got != want {
		t.Errorf("%#x is %s, want %s", a, got, want)
	}
}

// This can fail only under -race, or -gcflags=all=-d=checkptr.
func TestAtMayViewLentMemory(t *testing.T) {
	lent := make([]byte, 1<<20)
	start := AddrOf(&lent[0])
	*At[byte](start + 1), Slice[byte](start, len(lent))[2] = 7, 8
	if lent[1] != 7 || lent[2] != 8 {
		t.Errorf("the slice starts with %v", lent[:3])
	}
}

func TestReserveAndCommit(t *testing.T) {
	r, page := reserve(t, HugePage+1), uintptr(os.Getpagesize())
	if r.Start%HugePage != 0 || r.Size != 2*HugePage {
		t.Fatalf("reserved %#x", r)
	}
	check(t, r.Sub(page, page).Commit())
	check(t, r.Sub(2*page, page).CommitReadOnly())
	for i, want := range []string{"---", "rw-", "r--", "---"} {
		expectAccess(t, r.Start+Addr(uintptr(i)*page), want)
	}
	expectAccess(t, r.End()-1, "---")
}

func TestDiscardZeroesOnlyItsPages(t *testing.T) {
	page := uintptr(os.Getpagesize())
	r, err := Allocate(3 * page)
	check(t, err)
	copy(r.Bytes(), bytes.Repeat([]byte{1}, int(r.Size)))
	check(t, r.Sub(page, page).Discard())
	for i, b := range r.Bytes() {
		if (b == 0) != (uintptr(i)/page == 1) {
			t.Fatalf("byte %d is %d", i, b)
		}
	}
	check(t, r.Release())
}

func TestTooMuch(t *testing.T) {
	if _, err := Reserve(1 << 62); err == nil || !strings.Contains(err.Error(), "cannot reserve") {
		t.Errorf("Reserve: %v", err)
	}
	if _, err := Allocate(1 << 62); err == nil || !strings.Contains(err.Error(), "cannot map") {
		t.Errorf("Allocate: %v", err)
	}
}

func TestExecutableIsNeverWritable(t *testing.T) {
	x, err := NewExecutable(reserve(t, HugePage))
	check(t, err)
	code := []byte("code at the very end")
	at := x.End() - Addr(len(code))
	x.Write(at, code)
	expectAccess(t, at, "r-x")
	expectAccess(t, x.writable.Start, "rw-")
	check(t, x.Close())
	if got := Slice[byte](at, len(code)); !bytes.Equal(got, code) {
		t.Errorf("read back %q", got)
	}
}

func TestContains(t *testing.T) {
	for a, want := range map[Addr]bool{0: false, 99: false, 100: true, 109: true, 110: false} {
		if got := (Range{100, 10}).Contains(a); got != want {
			t.Errorf("Contains(%d) = %v", a, got)
		}
	}
}
