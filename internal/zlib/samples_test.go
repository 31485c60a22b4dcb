// Seeded test data, and the fragmenting that tests of both directions share.

package zlib

import (
	"bytes"
	"testing"
)

// random is a linear congruential generator, simple enough to repeat in Java when recording
// what HotSpot makes of the same data.
type random uint64

// below returns a number in [0, n).
func (r *random) below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	return int(*r>>33) % n
}

// size returns a number below 2^maxBits, small ones as often as large ones.
func (r *random) size(maxBits int) int {
	return r.below(1 << r.below(maxBits+1))
}

// sample returns n bytes in stretches of noise, skewed letters, runs and copies of earlier parts.
func sample(r *random, n int) []byte {
	data := make([]byte, 0, n)
	for len(data) < n {
		end := min(n, len(data)+1+r.size(16))
		for kind := r.below(6); len(data) < end; {
			switch {
			case kind == 0:
				data = append(data, byte(r.below(256)))
			case kind == 1:
				data = append(data, byte('a'+r.below(3)))
			case kind == 2:
				data = append(data, bytes.Repeat([]byte{byte(r.below(4))}, 1+r.size(10))...)
			case kind == 3 || len(data) == 0 || r.below(2) == 0:
				data = append(data, byte(r.size(8)))
			default:
				distance := 1 + r.size(16)%len(data)
				for range 3 + r.size(6) {
					data = append(data, data[len(data)-distance])
				}
			}
		}
	}
	return data[:n]
}

// inflateInFragments inflates stream with input and output in pieces below 2^maxBits bytes. It
// returns the output and the number of bytes consumed.
func inflateInFragments(t *testing.T, z *Inflater, r *random, maxBits int, stream, dictionary []byte) ([]byte, int, error) {
	t.Helper()
	const untouched = 0xa5
	var data []byte
	for pos := 0; ; {
		src := stream[pos:min(len(stream), pos+r.size(maxBits))]
		dst := bytes.Repeat([]byte{untouched}, r.size(maxBits))
		p, err := z.Inflate(dst, src)
		data, pos = append(data, dst[:p.Produced]...), pos+p.Consumed
		if bytes.Count(dst[p.Produced:], []byte{untouched}) != len(dst)-p.Produced {
			t.Fatalf("wrote beyond the %d bytes produced", p.Produced)
		}
		switch {
		case err != nil || p.Finished:
			return data, pos, err
		case z.NeedsDictionary():
			if err := z.SetDictionary(dictionary); err != nil {
				return data, pos, err
			}
		case p.Produced < len(dst) && p.Consumed < len(src):
			t.Fatalf("stopped with input and room left: %+v", p)
		case p.Produced < len(dst) && pos == len(stream):
			return data, pos, errStarved
		}
	}
}
