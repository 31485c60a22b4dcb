// Finding the handlers of an instruction without going through the whole exception table.

package classfile

// A HandlerIndex narrows an exception table down by position in the code. The zero value is that of an empty table.
type HandlerIndex struct {
	count int
	parts [][]int32 // nil if the table is short
}

const handlerPartShift = 8

// shortTable numbers the entries of a table that needs no index.
var shortTable = [...]int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// IndexHandlers indexes a table, each of whose entries covers the range that span gives.
func IndexHandlers[H any](table []H, span func(*H) (start, end int)) HandlerIndex {
	x := HandlerIndex{count: len(table)}
	if len(table) <= len(shortTable) {
		return x
	}
	x.parts = make([][]int32, maxCodeLength>>handlerPartShift+1)
	for i := range table {
		start, end := span(&table[i])
		for part := start >> handlerPartShift; part <= (min(end, maxCodeLength+1)-1)>>handlerPartShift; part++ {
			x.parts[part] = append(x.parts[part], int32(i))
		}
	}
	return x
}

// Near returns, in order, the positions in the table of all the handlers that cover bci, and perhaps of others.
func (x *HandlerIndex) Near(bci int) []int32 {
	if x.parts == nil {
		return shortTable[:x.count]
	}
	return x.parts[bci>>handlerPartShift]
}

// Span returns the range that h covers.
func (h *Handler) Span() (start, end int) { return int(h.Start), int(h.End) }
