// CRC32 and Adler32.

package zip

import (
	"hash/adler32"
	"hash/crc32"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/mmap"
)

func checksumMethods(update func(sum uint32, data []byte) uint32) native.Methods {
	// add takes a function that gives the data, which may move between pieces.
	add := func(c *native.Call, data func() []byte) error {
		sum := uint32(c.Int(0))
		for start, length := range c.InPieces(posix.Int(c, 3), false) {
			sum = update(sum, data()[start:][:length])
		}
		return c.ReturnInt(int32(sum))
	}
	return posix.WithSuffix0(native.Methods{
		"update(II)I": func(c *native.Call) error {
			return c.ReturnInt(int32(update(uint32(c.Int(0)), []byte{byte(c.Int(1))})))
		},
		"updateBytes(I[BII)I": func(c *native.Call) error { return add(c, func() []byte { return posix.Bytes(c, 1) }) },
		"updateByteBuffer(IJII)I": native.Guarded(func(c *native.Call) error {
			return add(c, func() []byte { return mmap.Slice[byte](mmap.Addr(c.Long(1))+mmap.Addr(c.Int(2)), posix.Int(c, 3)) })
		}),
	})
}

func updateCRC(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// updateAdler continues a checksum, which package adler32 can only start. A fresh one starts its
// low half at 1, so the rest of the old low half is added once to the low and once a byte to the high.
func updateAdler(sum uint32, data []byte) uint32 {
	const modulus = 65521
	fresh := adler32.Checksum(data)
	carried := uint64(sum&0xffff) + modulus - 1
	low := (carried + uint64(fresh&0xffff)) % modulus
	high := (carried*uint64(len(data)) + uint64(sum>>16) + uint64(fresh>>16)) % modulus
	return uint32(high<<16 | low)
}
