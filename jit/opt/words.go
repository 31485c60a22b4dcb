// Words that are read from an array, or written to one, a byte at a time, in either order. Each takes one access.

package opt

import (
	"math"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A piece is the load or the store of one byte of a word.
type piece struct {
	access *ssa.Value
	shift  int64 // where it is in the word
	signed bool  // a load that keeps its sign
}

func isOfBytes(v *ssa.Value) bool { return isElement(v) && v.Access.Kind().Size() == 1 }

func isJoin(v *ssa.Value) bool {
	return (v.Applies(regcode.Or) || v.Applies(regcode.Add)) && !ssa.IsFloat(v.Kind)
}

func mergeBytes(o *Optimizer) {
	var needs []int32
	for _, b := range o.Blocks {
		if first := slices.IndexFunc(b.Values, isOfBytes); first < 0 || !slices.ContainsFunc(b.Values[first+1:], isOfBytes) {
			continue
		} else if needs == nil {
			needs = o.needCounts()
		}
		inner := map[*ssa.Value]bool{} // the joins that are only part of a larger one
		for _, v := range b.Values {
			for _, arg := range v.Args {
				if isJoin(v) && arg.Applies(v.Operator) && needs[arg.ID] == 1 {
					inner[arg] = true
				}
			}
		}
		var stores []piece // the latest, with nothing between them that could tell
		o.rewrite(b, func(v *ssa.Value) {
			if v.Op == ssa.StoreElement && isOfBytes(v) {
				stores = o.addStore(stores, v)
				return
			} else if !v.Op.Has(ssa.Repeatable) || v.Deopt != nil {
				stores = o.flushStores(stores)
			}
			if len(stores) > 0 || !isJoin(v) || inner[v] || !o.loadWord(v, needs) {
				b.Append(v)
			}
		})
		o.flushStores(stores)
	}
	if needs != nil {
		o.Resolve()
	}
}

// wordAccess returns the access, as yet without its kind or its value, that does for all the pieces. It sorts them by their shifts.
func wordAccess(pieces []piece) (word ssa.Value, bigEndian, is bool) {
	slices.SortFunc(pieces, func(a, b piece) int { return int(a.shift - b.shift) })
	n, least := len(pieces), pieces[0].access
	if n != 2 && n != 4 && n != 8 {
		return word, false, false
	}
	base, start := splitIndex(least.Args[1])
	direction := int64(0)
	for i, p := range pieces {
		other, offset := splitIndex(p.access.Args[1])
		distance := offset + p.access.Int - start - least.Int
		if i == 1 {
			direction = distance
		}
		if p.access.Args[0] != least.Args[0] || other != base || distance != direction*int64(i) || p.shift != pieces[0].shift+8*int64(i) {
			return word, false, false
		}
	}
	if direction < 0 {
		least = pieces[n-1].access
	}
	access := masm.Plain([...]ssa.Kind{2: classfile.Char, 4: ssa.Int, 8: ssa.Long}[n])
	return ssa.Value{Access: access, Flags: ssa.InHeap, Int: heap.ElementsOffset + least.Int, Args: least.Args[:2:2]}, direction < 0, max(direction, -direction) == 1
}

// loadWord replaces v, if that joins the bytes of a word.
func (o *Optimizer) loadWord(v *ssa.Value, needs []int32) bool {
	pieces, only := piecesOf(v, v.Operator, needs, make([]piece, 0, 8))
	if !only {
		return false
	}
	load, bigEndian, is := wordAccess(pieces)
	n := len(pieces)
	if !is || pieces[0].shift != 0 || slices.ContainsFunc(pieces[:n-1], func(p piece) bool { return p.signed }) || !o.areCurrent(pieces) {
		return false
	}
	o.remark(v, "load", true, "it reads the bytes of a word at once")
	load.Op, load.Kind = ssa.UnsafeLoad, ssa.KindOf(load.Access.Kind())
	word, signed := o.Emit(load, load.Args...), pieces[n-1].signed
	if bigEndian {
		word = o.BinaryK(regcode.Ushr, o.reversed(word), int64(8*(word.Kind.Size()-n)))
	}
	if signed && n == 2 {
		word = o.Convert(classfile.Short, word)
	} else if !signed && word.Kind != v.Kind {
		word = o.Emit(ssa.Value{Op: ssa.ZeroExtend, Kind: ssa.Long}, word)
	}
	v.ReplaceWith(o.As(v.Kind, word))
	return true
}

func (o *Optimizer) reversed(v *ssa.Value) *ssa.Value {
	return o.Emit(ssa.Value{Op: ssa.Unary, Kind: v.Kind, Operator: regcode.ReverseBytes}, v)
}

// piecesOf adds the operands of v, and reports whether they are all bytes that nothing else needs.
func piecesOf(v *ssa.Value, joiner regcode.Operator, needs []int32, pieces []piece) (_ []piece, only bool) {
	isOwn := func(v *ssa.Value) bool { return int(v.ID) < len(needs) && needs[v.ID] == 1 }
	for _, arg := range v.Args {
		p := piece{signed: true}
		if !isOwn(arg) || len(pieces) == cap(pieces) {
			return nil, false
		} else if arg.Applies(joiner) {
			if pieces, only = piecesOf(arg, joiner, needs, pieces); !only {
				return nil, false
			}
			continue
		} else if arg.Applies(regcode.Shl) && arg.Args[1].Op == ssa.Const {
			arg, p.shift = arg.Args[0], arg.Args[1].Int
		}
		for ; isOwn(arg) && (isByteMask(arg) || arg.Op == ssa.Convert && arg.Kind == ssa.Long); arg = arg.Args[0] {
			p.signed = p.signed && !isByteMask(arg)
		}
		if arg.Op != ssa.LoadElement || !isOfBytes(arg) || !isOwn(arg) {
			return nil, false
		}
		p.access, p.signed = arg, p.signed && arg.Access.Kind() == classfile.Byte
		pieces = append(pieces, p)
	}
	return pieces, true
}

func isByteMask(v *ssa.Value) bool {
	return v.Applies(regcode.And) && v.Args[1].IsNumber(math.MaxUint8)
}

// areCurrent reports whether the loads are in the current block, and nothing has been written since the first.
func (o *Optimizer) areCurrent(loads []piece) bool {
	left := len(loads)
	for _, v := range slices.Backward(o.Block.Values) {
		if slices.ContainsFunc(loads, func(p piece) bool { return p.access == v }) {
			left--
		}
		if left == 0 || v.Op.Has(ssa.Writes) || v.Op == ssa.Routine || v.ClobbersMemory() || v.Op == ssa.Fence || v.Op == ssa.MonitorExit {
			break
		}
	}
	return left == 0
}

// sourceOf returns the word that a store takes its byte from, and where in that.
func sourceOf(store *ssa.Value) (word *ssa.Value, shift int64) {
	for word = store.LastArg(); ; word = word.Args[0] {
		narrows := word.Op == ssa.Convert && !ssa.IsFloat(word.Args[0].Kind) && word.Kind != ssa.Long && shift < int64(8*word.Access.Kind().Size())
		if shifts := word.Applies(regcode.Shr) || word.Applies(regcode.Ushr); shift == 0 && shifts && word.Args[1].Op == ssa.Const && word.Args[1].Int%8 == 0 {
			shift = word.Args[1].Int
		} else if !narrows && (shift != 0 || !isByteMask(word)) {
			return word, shift
		}
	}
}

// addStore holds back a store, after emitting those before it unless they are of the same word.
func (o *Optimizer) addStore(stores []piece, store *ssa.Value) []piece {
	word, shift := sourceOf(store)
	if len(stores) > 0 {
		if other, _ := sourceOf(stores[0].access); other != word {
			stores = o.flushStores(stores)
		}
	}
	return append(stores, piece{access: store, shift: shift})
}

// flushStores emits the stores that were held back, as one if they make up a word, and returns none.
func (o *Optimizer) flushStores(stores []piece) []piece {
	if len(stores) > 1 {
		pieces := slices.Clone(stores)
		if store, bigEndian, is := wordAccess(pieces); is {
			o.remark(stores[0].access, "store", true, "it writes the bytes of a word at once")
			word, _ := sourceOf(pieces[0].access)
			word = o.As(ssa.KindOf(store.Access.Kind()), o.BinaryK(regcode.Ushr, word, pieces[0].shift))
			if bigEndian {
				word = o.reversed(o.BinaryK(regcode.Shl, word, int64(8*(word.Kind.Size()-len(pieces)))))
			}
			store.Op, store.Kind = ssa.UnsafeStore, ssa.Void
			o.Emit(store, append(store.Args, word)...)
			return stores[:0]
		}
	}
	for _, p := range stores {
		o.Block.Append(p.access)
	}
	return stores[:0]
}
