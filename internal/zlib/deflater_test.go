// Tests of the deflater against the standard library's decompressor, and against checksums of
// what java.util.zip.Deflater does on HotSpot 17, with zlib 1.2.13.

package zlib

import (
	"bytes"
	"compress/flate"
	stdzlib "compress/zlib"
	"fmt"
	"hash/crc32"
	"io"
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
)

func newDeflater(t testing.TB, format Format, level Level, strategy Strategy) *Deflater {
	t.Helper()
	z, err := NewDeflater(format, level, strategy)
	check(t, err)
	return z
}

// deflateAtOnce returns the output of one call that has plenty of room.
func deflateAtOnce(t testing.TB, z *Deflater, data []byte, flush Flush) []byte {
	t.Helper()
	stream := make([]byte, 2*len(data)+100)
	p, err := z.Deflate(stream, data, flush)
	if err != nil || p.Consumed != len(data) || p.Finished != (flush == Finish) {
		t.Fatalf("got %+v, %v", p, err)
	}
	return stream[:p.Produced]
}

func TestDeflateMatchesHotSpot(t *testing.T) {
	checksums := [HuffmanOnly + 1][maxLevel + 1]uint32{
		{0xf6f59caa, 0xb55ca2da, 0xfb7aa45f, 0x6f3e9a5d, 0x9eff574e, 0x88c83377, 0x9b362d1f, 0xca0a2803, 0x71583881, 0xbfedfa14},
		{0xf6f59caa, 0xb55ca2da, 0xfb7aa45f, 0x6f3e9a5d, 0x54788a04, 0x61fcc638, 0xc128d459, 0x1ab7eee9, 0xa09ffe06, 0x5be51996},
		{0xf6f59caa, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c, 0x5ccdb25c},
	}
	r := random(7)
	data := sample(&r, 300_000)
	for strategy, row := range checksums {
		for level, want := range row {
			z := newDeflater(t, Wrapped, Level(level), Strategy(strategy))
			if got := crc32.ChecksumIEEE(deflateAtOnce(t, z, data, Finish)); got != want {
				t.Errorf("level %d, strategy %d: checksum %#08x, want %#08x", level, strategy, got, want)
			}
		}
	}
}

// deflateAtRandom compresses data with random fragments, flushes and changes of parameters. It
// writes the result of every call to log.
func deflateAtRandom(t *testing.T, z *Deflater, r *random, data []byte, log io.Writer) []byte {
	t.Helper()
	var stream []byte
	inBits, outBits, calm := 4+r.below(15), 4+r.below(15), 4<<r.below(10)
	buffer := make([]byte, 1<<outBits+8)
	level, strategy, applied := z.level, z.strategy, true
	for finishing := false; ; {
		src, dst, flush := data[:min(len(data), r.size(inBits))], buffer[:r.size(outBits)+r.below(8)], NoFlush
		switch event := r.below(calm); {
		case finishing || applied && len(src) == len(data):
			src, flush, finishing = data, Finish, true
		case event < 2:
			flush = SyncFlush + Flush(event)
		case event == 2:
			newLevel, newStrategy := Level(r.below(10)), Strategy(r.below(5)%3)
			level, strategy, applied = newLevel, newStrategy, applied && newLevel == level && newStrategy == strategy
		}
		var p Progress
		var err error
		if applied {
			p, err = z.Deflate(dst, src, flush)
		} else {
			p, applied, err = z.SetParams(dst, src, level, strategy)
		}
		check(t, err)
		_, err = fmt.Fprintln(log, p.Consumed, p.Produced, p.Finished, z.Adler(), crc32.ChecksumIEEE(dst[:p.Produced]))
		check(t, err)
		stream, data = append(stream, dst[:p.Produced]...), data[p.Consumed:]
		if p.Finished {
			return stream
		}
	}
}

// randomStreams makes two streams with one deflater, and checks that they decompress.
func randomStreams(t *testing.T, seed int, log io.Writer) {
	t.Helper()
	r := random(seed)
	z := newDeflater(t, Format(r.below(2)), Level(r.below(10)), DefaultStrategy)
	for range 2 {
		data := sample(&r, r.below(1<<(8+r.below(12))))
		var dictionary []byte
		if r.below(3) == 0 {
			dictionary = data[:min(len(data), r.size(17))]
			check(t, z.SetDictionary(dictionary))
		}
		stream := bytes.NewReader(deflateAtRandom(t, z, &r, data, log))
		reader := flate.NewReaderDict(stream, dictionary)
		if z.format == Wrapped {
			var err error
			reader, err = stdzlib.NewReaderDict(stream, dictionary)
			check(t, err)
		}
		if got, err := io.ReadAll(reader); err != nil || stream.Len() != 0 || !bytes.Equal(got, data) {
			t.Fatalf("seed %d: %d of %d bytes, error %v", seed, len(got), len(data), err)
		}
		z.Reset()
	}
}

func TestEveryCallMatchesHotSpot(t *testing.T) {
	const seedsEach = 50
	for i, want := range []uint32{0xc5330be9, 0x11f1143b, 0xd19a40d7, 0x6747d586} {
		log := crc32.NewIEEE()
		for seed := range seedsEach {
			randomStreams(t, i*seedsEach+seed, log)
		}
		if log.Sum32() != want {
			t.Errorf("seeds from %d: checksum %#08x, want %#08x", i*seedsEach, log.Sum32(), want)
		}
	}
}

func TestFlushes(t *testing.T) {
	text := []byte("a line that repeats, a line that repeats")
	z, inflater, got := newDeflater(t, Raw, DefaultLevel, DefaultStrategy), NewInflater(Raw), make([]byte, 100)
	expectText := func(stream []byte) {
		t.Helper()
		if p, err := inflater.Inflate(got, stream); err != nil || !bytes.Equal(got[:p.Produced], text) {
			t.Errorf("got %q, %v", got[:p.Produced], err)
		}
	}
	expectText(deflateAtOnce(t, z, text, SyncFlush))
	if again := deflateAtOnce(t, z, nil, SyncFlush); len(again) != 0 {
		t.Errorf("a repeated flush wrote %x", again)
	}
	expectText(deflateAtOnce(t, z, text, FullFlush))
	inflater.Reset()
	expectText(deflateAtOnce(t, z, text, Finish))
}

// TestEndedStreamsLeaveNoTrace ends each stream in the middle, so that the next most likely gets its memory.
func TestEndedStreamsLeaveNoTrace(t *testing.T) {
	r := random(9)
	text, other := sample(&r, 5000), sample(&r, 100_000)
	want := deflateAtOnce(t, newDeflater(t, Wrapped, 6, DefaultStrategy), text, Finish)
	for level := range maxLevel + 1 {
		format := Format(level % 2)
		z, inflater := newDeflater(t, format, level, Filtered), NewInflater(format)
		_, err := inflater.Inflate(make([]byte, 50_000), deflateAtOnce(t, z, other, SyncFlush))
		check(t, err)
		_, err = z.Deflate(make([]byte, 1), other, SyncFlush)
		check(t, err)
		z.End()
		inflater.End()

		if got := deflateAtOnce(t, newDeflater(t, Wrapped, 6, DefaultStrategy), text, Finish); !bytes.Equal(got, want) {
			t.Errorf("other bytes after a stream of level %d", level)
		}
		got := make([]byte, len(text))
		if p, err := NewInflater(Wrapped).Inflate(got, want); err != nil || !p.Finished || !bytes.Equal(got, text) {
			t.Errorf("inflating after a stream of level %d: %+v, %v", level, p, err)
		}
	}
}

func TestDeflaterRefusesMisuse(t *testing.T) {
	if _, err := NewDeflater(Raw, 10, DefaultStrategy); err != ErrParams {
		t.Errorf("level 10: %v", err)
	}
	z := newDeflater(t, Wrapped, 1, DefaultStrategy)
	if _, _, err := z.SetParams(nil, nil, 1, 3); err != ErrParams {
		t.Errorf("strategy 3: %v", err)
	}
	deflateAtOnce(t, z, []byte("text"), SyncFlush)
	if err := z.SetDictionary([]byte("late")); err != ErrUnexpectedDictionary {
		t.Errorf("a dictionary after the header: %v", err)
	}
	deflateAtOnce(t, z, nil, Finish)
	if p, err := z.Deflate(make([]byte, 9), []byte("late"), Finish); err != nil || p != (Progress{}) {
		t.Errorf("input after the end: %+v, %v", p, err)
	}
	if _, _, err := z.SetParams(make([]byte, 9), nil, 9, DefaultStrategy); err != ErrFinishing {
		t.Errorf("a new level after the end: %v", err)
	}
}

// FuzzDeflate checks that any data comes back, however it is fed in.
func FuzzDeflate(f *testing.F) {
	r := random(8)
	for seed := range 10 {
		f.Add(uint16(seed), sample(&r, r.below(3000)))
	}
	f.Fuzz(func(t *testing.T, seed uint16, data []byte) {
		fuzztest.Limit(t, len(data))
		r := random(seed)
		stream := deflateAtRandom(t, newDeflater(t, Wrapped, Level(r.below(10)), Strategy(r.below(3))), &r, data, io.Discard)
		reader, err := stdzlib.NewReader(bytes.NewReader(stream))
		check(t, err)
		want, wantErr := io.ReadAll(reader)
		got, _, err := inflateInFragments(t, NewInflater(Wrapped), &r, 10, stream, nil)
		if err != nil || wantErr != nil || !bytes.Equal(got, data) || !bytes.Equal(want, data) {
			t.Fatalf("of %d bytes, %d come back (%v), and %d through compress/zlib (%v)", len(data), len(got), err, len(want), wantErr)
		}
	})
}

func BenchmarkDeflate(b *testing.B) {
	r := random(6)
	data := sample(&r, 1<<20)
	for _, level := range []Level{1, 6} {
		b.Run(fmt.Sprint(level), func(b *testing.B) {
			z := newDeflater(b, Raw, level, DefaultStrategy)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				z.Reset()
				deflateAtOnce(b, z, data, Finish)
			}
		})
	}
}
