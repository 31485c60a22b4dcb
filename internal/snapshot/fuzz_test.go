// Any header on a snapshot of any length, even with a checksum that vouches for it.

package snapshot

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/fuzztest"
	"github.com/lungo-vm/lungo/internal/meta"
)

func FuzzLoad(f *testing.F) {
	folder, key, page := cache.Folder{Path: f.TempDir()}, Key{hash: 7}, os.Getpagesize()
	if err := os.Chmod(folder.Path, 0o700); err != nil {
		f.Fatal(err)
	}
	whole := header{key: key.hash, sizes: [...]uint32{uint32(page), 8, 8, 8}, manifest: meta.RecordsStart + meta.Granule}
	f.Add(whole.bytes(), uint8(areaCount), uint32(0), byte(0))
	f.Add(whole.bytes(), uint8(areaCount), uint32(5000), byte(1))
	f.Add(whole.bytes(), uint8(1), uint32(0), byte(0))
	f.Add((&header{key: key.hash, sizes: whole.sizes, manifest: meta.CodeStart}).bytes(), uint8(areaCount), uint32(0), byte(0))
	f.Fuzz(func(t *testing.T, start []byte, pages uint8, at uint32, flipped byte) {
		fuzztest.Limit(t, len(start))
		var h header
		copy(h.bytes(), start)
		isWhole, file := h == whole && pages == areaCount && flipped == 0, make([]byte, (2+int(pages-1)%8)*page)
		h.halves = sumHalves(bytes.NewReader(file), int64(len(file)))
		h.sum = h.ownSum()
		copy(file, h.bytes())
		file[page+int(at)%(len(file)-page)] ^= flipped
		if err := os.WriteFile(filepath.Join(folder.Path, key.Name()), file, 0o600); err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(folder, key, nil, MinHeap)
		if err == nil && flipped != 0 || err != nil && isWhole {
			t.Errorf("with the bits %#x flipped, the error is %v", flipped, err)
		}
		if err == nil {
			if err := loaded.Space.Release(); err != nil {
				t.Error(err)
			}
		}
	})
}
