// Package zip implements the natives of java.util.zip. They never wait, so they work on arrays in place.
package zip

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/internal/zlib"
)

// Register adds the natives of java.util.zip to r.
func Register(r *native.Registry) {
	r.Add("java/util/zip/CRC32", func() native.Methods { return checksumMethods(updateCRC) })
	r.Add("java/util/zip/Adler32", func() native.Methods { return checksumMethods(updateAdler) })
	r.Add("java/util/zip/Inflater", inflaterMethods)
	r.Add("java/util/zip/Deflater", deflaterMethods)
}

// A storage is one of the ways in which a native is told where bytes are.
type storage struct {
	name, descriptor string // its part in those of the native
	args             int
	bytes            func(c *native.Call, firstArg int) []byte
}

// A transfer is a native that turns src into dst. Any arguments of its own start at rest.
type transfer[Stream any] func(c *native.Call, z Stream, dst, src []byte, rest int) error

// A stream is an inflater or a deflater.
type stream interface {
	Adler() uint32
	End()
	Reset()
	SetDictionary([]byte) error
}

// streamMethods returns the natives that Inflater and Deflater share. They have one variant
// of the transfer called verb for each pair of storages, whose descriptor ends in rest.
func streamMethods[Stream stream](streams *posix.Table[Stream], verb, rest string, run transfer[Stream]) native.Methods {
	array, buffer := storage{"Bytes", "[BII", 3, posix.Bytes}, storage{"Buffer", "JI", 2, posix.Memory}
	setDictionary := func(from storage) native.Func {
		return streams.With(func(c *native.Call, z Stream) error {
			if z.SetDictionary(from.bytes(c, 1)) != nil {
				return throw.New(throw.IllegalArgumentException, "")
			}
			return nil
		})
	}
	methods := native.Methods{
		"setDictionary(J[BII)V":     setDictionary(array),
		"setDictionaryBuffer(JJI)V": native.Guarded(setDictionary(buffer)),
		"getAdler(J)I":              streams.With(func(c *native.Call, z Stream) error { return c.ReturnInt(int32(z.Adler())) }),
		"reset(J)V": streams.With(func(_ *native.Call, z Stream) error {
			z.Reset()
			return nil
		}),
		"end(J)V": func(c *native.Call) error {
			if z, open := streams.Remove(c.Long(0)); open {
				z.End()
			}
			return nil
		},
	}
	const first = 2 // after the receiver and the stream
	for _, in := range []storage{array, buffer} {
		for _, out := range []storage{array, buffer} {
			signature := verb + in.name + out.name + "(J" + in.descriptor + out.descriptor + rest + ")J"
			methods[signature] = streams.With(func(c *native.Call, z Stream) error {
				return run(c, z, out.bytes(c, first+in.args), in.bytes(c, first), first+in.args+out.args)
			})
			if in.name == buffer.name || out.name == buffer.name {
				methods[signature] = native.Guarded(methods[signature])
			}
		}
	}
	return methods
}

func format(nowrap bool) zlib.Format {
	if nowrap {
		return zlib.Raw
	}
	return zlib.Wrapped
}

// returnProgress packs the outcome of a transfer into a long. The meaning of flag is up to the class.
func returnProgress(c *native.Call, p zlib.Progress, flag bool) error {
	return c.Return(heap.Value(p.Consumed) | heap.Value(p.Produced)<<31 | heap.BoolValue(p.Finished)<<62 | heap.BoolValue(flag)<<63)
}

func inflaterMethods() native.Methods {
	inflaters := new(posix.Table[*zlib.Inflater])
	methods := streamMethods(inflaters, "inflate", "", inflate)
	methods["init(Z)J"] = func(c *native.Call) error { return c.ReturnLong(inflaters.Add(zlib.NewInflater(format(c.Bool(0))))) }
	return methods
}

func inflate(c *native.Call, z *zlib.Inflater, dst, src []byte, _ int) error {
	progress, err := z.Inflate(dst, src)
	if err != nil {
		c.U.Set(c.This(), c.Own("inputConsumed"), heap.IntValue(int32(progress.Consumed)))
		c.U.Set(c.This(), c.Own("outputConsumed"), heap.IntValue(int32(progress.Produced)))
		return throw.New("java/util/zip/DataFormatException", err.Error())
	}
	return returnProgress(c, progress, z.NeedsDictionary())
}

func deflaterMethods() native.Methods {
	deflaters := new(posix.Table[*zlib.Deflater])
	methods := streamMethods(deflaters, "deflate", "II", deflate)
	methods["init(IIZ)J"] = func(c *native.Call) error {
		z, err := zlib.NewDeflater(format(c.Bool(2)), zlib.Level(c.Int(0)), zlib.Strategy(c.Int(1)))
		if err != nil {
			return throw.New(throw.IllegalArgumentException, "")
		}
		return c.ReturnLong(deflaters.Add(z))
	}
	return methods
}

func deflate(c *native.Call, z *zlib.Deflater, dst, src []byte, rest int) (err error) {
	var progress zlib.Progress
	applied := true
	// Bit 0 of params asks for the strategy in the next two bits, and the level in the others.
	if flush, params := c.Int(rest), c.Int(rest+1); params&1 != 0 {
		progress, applied, err = z.SetParams(dst, src, zlib.Level(params>>3), zlib.Strategy(params>>1&3))
	} else {
		progress, err = z.Deflate(dst, src, zlib.Flush(flush))
	}
	if err != nil {
		return throw.New(throw.InternalError, err.Error())
	}
	return returnProgress(c, progress, !applied)
}
