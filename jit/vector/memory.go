// Loads and stores. A stream that is interleaved or reversed is moved a block at a time, and shuffled within the blocks.

package vector

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// transfer returns a load or a store so many bytes from where a stream is on the first trip of this round.
func (s *stage) transfer(op ssa.Op, stream *stream, offset int64, shape masm.Shape, operands ...*ssa.Value) *ssa.Value {
	key := valueKey{op: ssa.Binary, aux: int64(stream.interleave())}
	if s.registers[key] == nil {
		s.registers[key] = s.hoisted(func() *ssa.Value { return s.BinaryK(regcode.Mul, s.trip, key.aux) }, s.trip)
	}
	like := ssa.Value{Op: op, Access: regcode.Access(integerLane(stream.size)), Int: offset}
	if op == ssa.VectorStore {
		like.Kind = ssa.Void
	}
	return s.make(like, shape, append([]*ssa.Value{s.pointers[stream], s.registers[key]}, operands...)...)
}

// partOffset returns where a register of a contiguous access lies.
func (s *stage) partOffset(a *access, part int) int64 {
	return a.offset + min(a.stream.stride, 0)*int64(s.lanes-1) + int64(part*s.asm.VectorBytes())
}

// blockOffset returns where the nth of the blocks lies that hold the lanes of one block of a register.
func blockOffset(stream *stream, window int64, block, n int) int64 {
	if stream.stride < 0 {
		return window + int64(stream.size-(block+1)*masm.BlockBytes)
	}
	return window + int64((block*stream.interleave()+n)*masm.BlockBytes)
}

// source returns where a byte of a block of lanes lies, counting from the first of the blocks in memory.
func source(stream *stream, member int64, i int) int {
	lane, within := i/stream.size, i%stream.size
	if stream.stride < 0 {
		return masm.BlockBytes - (lane+1)*stream.size + within
	}
	return lane*int(stream.stride) + int(member) + within
}

var blockShape = shapeOf(classfile.Byte, masm.BlockBytes)

func (s *stage) load(a *access) vec {
	stream := a.stream
	shape := s.shape(laneOf(a.load, stream.size))
	bytes := shapeOf(classfile.Byte, shape.Bytes())
	return s.fill(stream.size, func(part int) *ssa.Value {
		if s.isContiguous(stream) {
			return s.transfer(ssa.VectorLoad, stream, s.partOffset(a, part), shape)
		}
		var pieces []*ssa.Value
		for n := range max(stream.interleave(), 1) {
			blocks := s.joinAll(bytes, blockShape, part*bytes.Lanes/masm.BlockBytes, func(block int) *ssa.Value {
				return s.transfer(ssa.VectorLoad, stream, blockOffset(stream, a.window(), block, n), blockShape)
			})
			pieces = append(pieces, s.op(masm.VShuffle, bytes, blocks, s.table(func(i int) int {
				if from := source(stream, a.offset-a.window(), i); from/masm.BlockBytes == n {
					return from % masm.BlockBytes
				}
				return -1
			})))
		}
		return s.combine(masm.VOr, bytes, pieces)
	})
}

// joinAll fills a shape with smaller ones, which piece makes by their numbers.
func (s *stage) joinAll(shape, each masm.Shape, first int, piece func(int) *ssa.Value) *ssa.Value {
	if shape == each {
		return piece(first)
	}
	half := shapeOf(shape.Lane, shape.Bytes()/2)
	return s.op(masm.VJoin, shape, s.joinAll(half, each, first, piece), s.joinAll(half, each, first+half.Lanes/each.Lanes, piece))
}

func isPlainLoad(v *ssa.Value) bool { return v.Op == ssa.VectorLoad && v.VectorOp == masm.NoVectorOp }

// loadPart returns the upper half of a load, or its first lanes widened, as a load. That spares the shuffles.
func (s *stage) loadPart(op masm.VectorOp, shape masm.Shape, load *ssa.Value) *ssa.Value {
	like := ssa.Value{Op: load.Op, Access: load.Access, Int: load.Int}
	switch half := shape.Bytes() / 2; {
	case !isPlainLoad(load) || s.ahead == nil:
		return nil
	case op == masm.VUpper && half >= masm.MinVectorBytes:
		like.Int, shape = like.Int+int64(half), shapeOf(shape.Lane, half)
	case op != masm.VUpper && shape.Bytes() >= masm.BlockBytes:
		like.VectorOp = op
	default:
		return nil
	}
	part := s.make(like, shape, load.Args...)
	s.floors[part] = s.floors[load]
	return part
}

func (s *stage) store(stream *stream) {
	if _, _, writes := stream.extent(true); writes && !s.isContiguous(stream) {
		s.storeShuffled(stream)
		return
	}
	for _, a := range stream.accesses {
		if a.stored == nil {
			continue
		}
		operands := []vec{s.at(a.stored, stream.size)}
		if !a.when.IsNumber(1) {
			operands = append(operands, s.resize(s.plain(s.maskOf(a.when)), stream.size, maskBounds))
		}
		for _, operand := range operands {
			s.need(operand.parts...)
		}
		for part := range operands[0].parts {
			var args []*ssa.Value
			for _, operand := range operands {
				args = append(args, operand.parts[part])
			}
			s.stores = append(s.stores, s.transfer(ssa.VectorStore, stream, s.partOffset(a, part), s.shape(laneOf(a.load, stream.size)), args...))
		}
	}
}

func (s *stage) storeShuffled(stream *stream) {
	window, end, _ := stream.extent(true)
	count, bytes := max(stream.interleave(), 1), shapeOf(classfile.Byte, s.shape(integerLane(stream.size)).Bytes())
	values, members := make([]*ssa.Value, count), make([]vec, count)
	for m := range members {
		a := stream.storeAt(window + int64(m*stream.size))
		if a == nil || !a.when.IsNumber(1) || end-window != int64(count*stream.size) {
			refuse(gappedStore)
		}
		values[m] = a.stored
	}
	if count > 1 && s.storeRolled(stream, window, values) {
		return
	}
	for m, v := range values {
		members[m] = s.at(v, stream.size)
		s.need(members[m].parts...)
	}
	for part := range members[0].parts {
		for n := range count {
			var pieces []*ssa.Value
			for m, member := range members {
				pieces = append(pieces, s.op(masm.VShuffle, bytes, member.parts[part], s.table(func(to int) int {
					for i := range masm.BlockBytes {
						if source(stream, int64(m*stream.size), i) == n*masm.BlockBytes+to {
							return i
						}
					}
					return -1
				})))
			}
			blocks, each := s.combine(masm.VOr, bytes, pieces), bytes.Lanes/masm.BlockBytes
			for block := range each {
				at := blockOffset(stream, window, part*each+block, n)
				s.stores = append(s.stores, s.transfer(ssa.VectorStore, stream, at, blockShape, s.lanesFrom(blocks, bytes, block*masm.BlockBytes)))
			}
		}
	}
}
