// Package fuzztest gives the fuzz targets a bound on memory. Go's fuzzer itself finds panics, and inputs that take ten seconds.
package fuzztest

import (
	"runtime/metrics"
	"testing"
)

// Limit makes the test fail if it goes on to allocate more than 64 MiB, and 4 KiB for each byte of its input.
func Limit(t *testing.T, inputBytes int) {
	before := allocated()
	t.Cleanup(func() {
		if taken := allocated() - before; taken > 64<<20+uint64(inputBytes)<<12 {
			t.Errorf("%d bytes of input take %d MiB", inputBytes, taken>>20)
		}
	})
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
