// Any bytes as a run-time image.

package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
)

func words(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// The strings of a small image, and the offsets of some.
const (
	smallStrings = "\x00m\x00p\x00C\x00class\x00zip\x00compact-cp\x00packages\x00(L;)V\x00"

	textM, textP, textC, textClass, textZip, textCompact, textPackages, textSkeleton = 1, 3, 5, 7, 13, 17, 28, 37
)

// smallImage returns an image of the class p/C in the module m, which is stored as given.
func smallImage(stored []byte, isCompressed bool) []byte {
	attribute := func(kind, value int) []byte { return []byte{byte(kind << 3), byte(value)} }
	size := attrSize
	if isCompressed {
		size = attrCompressedSize
	}
	pkg := slices.Concat(attribute(attrModule, textPackages), attribute(attrBase, textP), attribute(attrSize, 8), []byte{attrEnd})
	class := slices.Concat(attribute(attrModule, textM), attribute(attrParent, textP), attribute(attrBase, textC),
		attribute(attrExtension, textClass), attribute(attrOffset, 8), attribute(size, len(stored)), []byte{attrEnd})
	const entries = 7 // enough for a bucket each
	x, redirects := index{offsets: words(0, len(pkg), 0, 0, 0, 0, 0)}, make([]int, entries)
	redirects[x.hash([]byte("/packages/p"), hashPrime)], redirects[x.hash([]byte("/m/p/C.class"), hashPrime)] = ^0, ^1
	return slices.Concat(words(imageMagic, imageVersion, 0, entries, entries, len(pkg)+len(class), len(smallStrings)),
		words(redirects...), x.offsets, pkg, class, []byte(smallStrings), words(0, textM), stored)
}

func layer(method int, body []byte) []byte {
	return slices.Concat(words(compressedMagic, 0, 0, 0, 0, method, 0), []byte{0}, body)
}

func zipped(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, err := w.Write(data)
	check(t, err)
	check(t, w.Close())
	return layer(textZip, out.Bytes())
}

func FuzzImage(f *testing.F) {
	const start, short = "\xca\xfe\xba\xbe\x00\x00\x00\x3d\x00\x03", 0xa0
	plain := []byte(start + "\x01\x00\x01C\x01\x00\x08(Lp/C;)V")
	compact := layer(textCompact, append([]byte(start),
		byte(tagSharedString), 0, 0, 0, textC, byte(tagSharedDescriptor), 0, 0, 0, textSkeleton, short|2, short|textP, short|textC))
	for i, stored := range [][]byte{plain, zipped(f, plain), compact, zipped(f, compact)} {
		img := &Image{mapped: smallImage(stored, i > 0)}
		check(f, img.findSections())
		if data, _, err := img.Class("p/C"); !bytes.Equal(data, plain) {
			f.Fatalf("seed %d holds %q, %v", i, data, err)
		}
		f.Add(img.mapped)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Limit(t, len(data))
		img := &Image{mapped: data}
		if len(data) < imageHeaderSize || img.findSections() != nil {
			return
		}
		if data, module, err := img.Class("p/C"); data == nil && module != "" || data != nil && err != nil {
			t.Errorf("it gives %q, %q and %v", data, module, err)
		}
		for module, name := range img.Resources() {
			_, _ = img.Resource(module, name)
		}
	})
}
