// Tests of the inflater against the standard library's compressor, and on corrupt input.

package zlib

import (
	"bytes"
	"compress/flate"
	stdzlib "compress/zlib"
	"encoding/hex"
	"hash/adler32"
	"io"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compress makes a stream with the standard library.
func compress(t testing.TB, format Format, level int, data, dictionary []byte) []byte {
	t.Helper()
	var stream bytes.Buffer
	var w io.WriteCloser
	var err error
	if format == Raw {
		w, err = flate.NewWriterDict(&stream, level, dictionary)
	} else {
		w, err = stdzlib.NewWriterLevelDict(&stream, level, dictionary)
	}
	check(t, err)
	_, err = w.Write(data)
	check(t, err)
	check(t, w.Close())
	return stream.Bytes()
}

func TestInflateInFragments(t *testing.T) {
	inflaters := []*Inflater{NewInflater(Wrapped), NewInflater(Raw)}
	for seed := range 200 {
		r := random(seed)
		z := inflaters[r.below(2)]
		z.Reset()
		data := sample(&r, r.below(1<<(4+seed%15)))
		stream := compress(t, z.format, r.below(12)-2, data, nil)
		got, consumed, err := inflateInFragments(t, z, &r, 1+r.below(18), slices.Concat(stream, []byte("what follows")), nil)
		if err != nil || consumed != len(stream) || !bytes.Equal(got, data) {
			t.Fatalf("seed %d: %d of %d bytes from %d of %d, error %v", seed, len(got), len(data), consumed, len(stream), err)
		}
		if z.format == Wrapped && z.Adler() != adler32.Checksum(data) {
			t.Fatalf("seed %d: wrong checksum", seed)
		}
	}
}

func TestInflateAtOnceNeedsNoSpareRoomOrMemory(t *testing.T) {
	r := random(1)
	data := sample(&r, 100_000)
	stream, got, z := compress(t, Raw, 6, data, nil), make([]byte, len(data)), NewInflater(Raw)
	allocations := testing.AllocsPerRun(2, func() {
		z.Reset()
		if p, err := z.Inflate(got, stream); err != nil || p != (Progress{len(stream), len(data), true}) {
			t.Errorf("got %+v, %v", p, err)
		}
	})
	if allocations != 0 || cap(z.history) != 0 || !bytes.Equal(got, data) {
		t.Errorf("%v allocations, %d bytes of history, same data: %v", allocations, cap(z.history), bytes.Equal(got, data))
	}
}

func TestInflateWithDictionary(t *testing.T) {
	r := random(2)
	dictionary := sample(&r, 50_000)
	data := slices.Concat(dictionary[20_000:30_000], dictionary[45_000:])

	z, stream := NewInflater(Wrapped), compress(t, Wrapped, 9, data, dictionary)
	if err := z.SetDictionary(dictionary); err != ErrUnexpectedDictionary {
		t.Errorf("before the header: %v", err)
	}
	p, err := z.Inflate(nil, stream)
	if err != nil || p.Consumed != 6 || !z.NeedsDictionary() || z.Adler() != adler32.Checksum(dictionary) {
		t.Fatalf("header: %+v, %v, checksum %#x", p, err, z.Adler())
	}
	if err := z.SetDictionary(dictionary[1:]); err != ErrWrongDictionary {
		t.Errorf("another dictionary: %v", err)
	}
	if got, _, err := inflateInFragments(t, z, &r, 12, stream[6:], dictionary); err != nil || !bytes.Equal(got, data) {
		t.Errorf("wrapped: %d bytes, %v", len(got), err)
	}

	z, stream = NewInflater(Raw), compress(t, Raw, 9, data, dictionary)
	check(t, z.SetDictionary(dictionary))
	if got, _, err := inflateInFragments(t, z, &r, 12, stream, nil); err != nil || !bytes.Equal(got, data) {
		t.Errorf("raw: %d bytes, %v", len(got), err)
	}
	z.Reset()
	if _, _, err := inflateInFragments(t, z, &r, 12, stream, nil); err != errTooFarBack {
		t.Errorf("after a reset: %v", err)
	}
}

// Each stream ends with the byte at which HotSpot's Inflater throws the same message.
func TestInflateErrors(t *testing.T) {
	for want, text := range map[FormatError]string{
		"incorrect data check":                 "789c03600f2e853d",
		"incorrect header check":               "c1cc",
		"invalid bit length repeat":            "789c8d06b2c9",
		"invalid block type":                   "789c9e",
		"invalid code -- missing end-of-block": "789cec1d2045f0ada56c3544967a",
		"invalid code lengths set":             "789c9c033a70",
		"invalid distance code":                "789c437f",
		"invalid distance too far back":        "789c83e2",
		"invalid distances set":                "789c05c0810000000080207feb06",
		"invalid literal/length code":          "789c1ac3",
		"invalid literal/lengths set":          "789c0520e9c9dc37f3e37f689dc1653b",
		"invalid stored block lengths":         "789c004b1c2cfe",
		"invalid window size":                  "c8a7",
		"too many length or distance symbols":  "789cf460e2",
		"unknown compression method":           "b357",
	} {
		stream, err := hex.DecodeString(text)
		check(t, err)
		for _, maxBits := range []int{1, 16} {
			r, z := random(3), NewInflater(Wrapped)
			_, consumed, err := inflateInFragments(t, z, &r, maxBits, slices.Concat(stream, make([]byte, 20)), nil)
			if err != want || consumed != len(stream) {
				t.Errorf("%s: got %q after %d bytes, want %q", text, err, consumed, want)
			}
			if p, err := z.Inflate(make([]byte, 9), stream); err != want || p != (Progress{}) {
				t.Errorf("%s: the next call gave %+v, %v", text, p, err)
			}
		}
	}
}

// FuzzInflate checks that any input, whole or in fragments, fares as it does in compress/flate.
func FuzzInflate(f *testing.F) {
	r := random(4)
	for range 30 {
		stream := compress(f, Raw, r.below(10), sample(&r, r.below(3000)), nil)
		for range 10 {
			damaged := bytes.Clone(stream)
			damaged[r.size(11)%len(damaged)] ^= 1 << r.below(8)
			f.Add(damaged)
		}
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		fuzztest.Limit(t, 8*len(stream)) // a byte may stand for a thousand, and is inflated three times
		want, wantErr := io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
		for _, maxBits := range []int{3, 14} {
			r := random(5)
			got, _, err := inflateInFragments(t, NewInflater(Raw), &r, maxBits, stream, nil)
			if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("got %d bytes, %v; want %d bytes, %v", len(got), err, len(want), wantErr)
			}
		}
	})
}

func BenchmarkInflate(b *testing.B) {
	r := random(6)
	data := sample(&r, 1<<20)
	stream, z := compress(b, Raw, 6, data, nil), NewInflater(Raw)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		z.Reset()
		_, err := z.Inflate(data, stream)
		check(b, err)
	}
}
