// The run-time image, lib/modules: a header, a perfect hash table of resource names, and the resources.

package classpath

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/mmap"
)

const (
	imageMagic      = 0xCAFEDADA
	imageVersion    = 1 << 16 // 1.0
	imageHeaderSize = 7 * 4

	// nameBuffer is the size of the stack buffers for resource names. A longer name moves to the heap.
	nameBuffer = 192
)

var errCutOff = errors.New("the file is cut off")

// Image is a run-time image mapped into memory. It is safe for concurrent use.
// The slices and strings that it returns are read-only, and valid until Close.
type Image struct {
	path   string
	mapped []byte
	index
	data []byte
}

// OpenImage maps the image at path.
func OpenImage(path string) (*Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // the mapping outlives the descriptor, and nothing was written
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < imageHeaderSize {
		return nil, fmt.Errorf("%s is not a run-time image: %w", path, errCutOff)
	}
	mapped, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, &os.PathError{Op: "mmap", Path: path, Err: err}
	}
	img := &Image{path: path, mapped: mapped}
	if err := img.findSections(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is not a run-time image: %w", path, err), img.Close())
	}
	return img, nil
}

func (img *Image) findSections() error {
	header := func(i int) int { return int(u32(img.mapped, i)) }
	if magic := header(0); magic != imageMagic {
		return fmt.Errorf("its magic number is %#x", magic)
	}
	if version := header(1); version != imageVersion {
		return fmt.Errorf("its format version is %d.%d, not 1.0", version>>16, version&0xFFFF)
	}
	in := input{rest: img.mapped[imageHeaderSize:]}
	entries := header(4)
	img.index = index{in.take(4 * entries), in.take(4 * entries), in.take(header(5)), in.take(header(6))}
	img.data = in.rest
	return in.err
}

// Close unmaps the image.
func (img *Image) Close() error {
	mapped := img.mapped
	*img = Image{path: img.path}
	return unix.Munmap(mapped)
}

// Bytes returns the whole file, which the class library also reads for itself.
func (img *Image) Bytes() []byte { return img.mapped }

// Shed gives up the mapped pages. The kernel maps 64 KiB around each class file that is read, of which little is read again.
func (img *Image) Shed() {
	_ = unix.Madvise(img.mapped, unix.MADV_DONTNEED) // only to save memory
}

// An Extent is a part of the image's file.
type Extent struct{ Start, Size uint32 }

// At returns the bytes of e, or as many of them as there are.
func (img *Image) At(e Extent) []byte {
	rest := img.mapped[min(int(e.Start), len(img.mapped)):]
	return slices.Clip(rest[:min(int(e.Size), len(rest))])
}

// ExtentOf is the inverse of At. It returns the zero Extent for bytes from anywhere else.
func (img *Image) ExtentOf(data []byte) Extent {
	if len(data) > 0 {
		if start := mmap.AddrOf(&data[0]) - mmap.AddrOf(&img.mapped[0]); start < mmap.Addr(min(len(img.mapped), math.MaxUint32)) {
			return Extent{uint32(start), uint32(len(data))}
		}
	}
	return Extent{}
}

// Class returns the class file for an internal name, and its module. The data is nil if there is no such class.
func (img *Image) Class(internalName string) (data []byte, module string, err error) {
	module, ok := img.ModuleOf(internalName[:max(strings.LastIndexByte(internalName, '/'), 0)])
	if !ok {
		return nil, "", nil
	}
	var buffer [nameBuffer]byte
	if data, err = img.read(concat(buffer[:0], "/", module, "/", internalName, ".class")); data == nil {
		return nil, "", err
	}
	return data, module, nil
}

// Resource returns a file of a module, such as "module-info.class". The data is nil if there is no such file.
func (img *Image) Resource(module, name string) ([]byte, error) {
	var buffer [nameBuffer]byte
	return img.read(concat(buffer[:0], "/", module, "/", name))
}

// ModuleOf returns the module that holds a package, whose name may have slashes or dots.
func (img *Image) ModuleOf(pkg string) (module string, ok bool) {
	const prefix = "/packages/"
	var buffer [nameBuffer]byte
	name := concat(buffer[:0], prefix, pkg)
	for i := len(prefix); i < len(name); i++ {
		if name[i] == '/' {
			name[i] = '.'
		}
	}
	loc, ok := img.find(name)
	if !ok {
		return "", false
	}
	// Modules that only have subpackages are listed too, marked as empty.
	for in := (input{rest: img.stored(&loc)}); len(in.rest) >= 8; {
		if entry := in.take(8); u32(entry, 0) == 0 {
			return img.text(uint64(u32(entry, 1))), true
		}
	}
	return "", false
}

// Resources yields the module and name of every file in the image, in no particular order.
func (img *Image) Resources() iter.Seq2[string, string] {
	return func(yield func(module, name string) bool) {
		for i := range img.entries() {
			loc := img.location(i)
			module := img.text(loc[attrModule])
			isDirectory := module == "" || module == "modules" || module == "packages"
			if !isDirectory && !yield(module, string(img.appendPath(nil, &loc))) {
				return
			}
		}
	}
}

// read returns the content of the resource with the given full name, or nil.
func (img *Image) read(name []byte) ([]byte, error) {
	loc, ok := img.find(name)
	if !ok {
		return nil, nil
	}
	data := img.stored(&loc)
	var err error
	if data == nil {
		err = errCutOff
	} else if loc[attrCompressedSize] != 0 {
		data, err = img.decompress(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s from %s: %w", string(name), img.path, err)
	}
	return data, nil
}

// stored returns a resource's bytes as they are in the file, or nil if they lie outside it.
func (img *Image) stored(loc *location) []byte {
	size := loc[attrCompressedSize]
	if size == 0 {
		size = loc[attrSize]
	}
	in := input{rest: img.data}
	in.take(int(loc[attrOffset]))
	return in.take(int(size))
}

// input consumes bytes. After an overrun err is set, and it yields nothing more.
type input struct {
	rest []byte
	err  error
}

func (in *input) take(n int) []byte {
	if n < 0 || n > len(in.rest) {
		in.rest, in.err = nil, errCutOff
		return nil
	}
	taken := in.rest[:n:n]
	in.rest = in.rest[n:]
	return taken
}

// number reads a big-endian integer of the given size.
func (in *input) number(size int) uint64 {
	var n uint64
	for _, b := range in.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

// u32 returns element i of a table of little-endian integers.
func u32(table []byte, i int) uint32 { return binary.LittleEndian.Uint32(table[4*i:]) }

func concat(b []byte, parts ...string) []byte {
	for _, part := range parts {
		b = append(b, part...)
	}
	return b
}
