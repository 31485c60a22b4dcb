// Any bytes as a journal, even with a trailer that vouches for them.

package journal

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/fuzztest"
	"github.com/lungo-vm/lungo/mmap"
)

// reseal makes the checksum of the index right.
func reseal(file []byte) {
	var t trailer
	if len(file) >= trailerSize {
		copy(mmap.BytesOf(&t), file[len(file)-trailerSize:])
		if end := len(file) - sumSize; int(t.recordBytes) < end {
			binary.LittleEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[t.recordBytes:end]))
		}
	}
}

func FuzzJournal(f *testing.F) {
	config, key := Config{Folder: cache.Folder{Path: f.TempDir()}, Name: "app", Identity: 7}, KeyOf(Counts, uint32(64), 0)
	if err := os.Chmod(config.Folder.Path, 0o700); err != nil {
		f.Fatal(err)
	}
	j := Open(config)
	add(key, 1)(j)
	add(key, 2)(j)
	j.Mark(key.As(Hot))
	j.NotePlace(key.As(Profile), Metaspace, 1000, 24)
	whole := slices.Concat(j.pending.bytes, encodeIndex(trailer{identity: config.Identity, recordBytes: uint32(len(j.pending.bytes))}, j.entries...))
	f.Add(whole, false)
	f.Add(whole[8:], true)
	for _, bad := range []entry{{key, 0, 0}, {key, 1 << 20, 8}} {
		f.Add(encodeIndex(trailer{identity: config.Identity}, []entry{bad}), false)
	}
	full := encodeIndex(trailer{identity: config.Identity}, nil)
	full[0] = 1 // the key of its only slot
	f.Add(full, true)
	f.Fuzz(func(t *testing.T, file []byte, resealed bool) {
		fuzztest.Limit(t, len(file))
		if file = bytes.Clone(file); resealed {
			reseal(file)
		}
		if err := os.WriteFile(filepath.Join(config.Folder.Path, config.Name), file, 0o600); err != nil {
			t.Fatal(err)
		}
		j := Open(config)
		defer j.Release() //nolint:errcheck // unmapping a whole mapping cannot fail
		j.Place(key.As(Profile), 24)
		j.Has(key.As(Verified))
		_, _ = slices.Collect(j.Owners(Hot)), slices.Collect(j.Records(key))
		if resealed { // what is in a record is trusted once its own checksum is right
			return
		}
		got := numbers(j, key)
		if slices.ContainsFunc(got, func(n int64) bool { return n != 1 && n != 2 }) || bytes.Equal(file, whole) && len(got) != 2 {
			t.Errorf("the records are %v", got)
		}
	})
}
