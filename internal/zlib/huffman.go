// Huffman codes for the deflater. Many codes are equally short for given frequencies, so the
// way that ties fall in the heap, and the way that overlong codes are cut, decide the output.

package zlib

// code is a symbol's bits in stream order.
type code struct {
	bits   uint16
	length uint8
}

// assignCodes fills codes with the canonical code that has the given lengths.
func assignCodes(codes []code, lengths []uint8) {
	var counts, next lengthCounts
	for _, length := range lengths {
		counts[length]++
	}
	for length := 2; length <= maxCodeLength; length++ {
		next[length] = (next[length-1] + counts[length-1]) << 1
	}
	for symbol, length := range lengths {
		if length != 0 {
			codes[symbol] = code{uint16(streamOrder(uint(next[length]), uint(length))), length}
			next[length]++
		}
	}
}

// subtree is a node of a Huffman tree under construction. Leaves have their symbol as their id.
type subtree struct {
	rank uint32 // frequency<<8 | height: of two equally frequent subtrees, the flatter is less
	id   uint16
}

func join(a, b subtree, id uint16) subtree {
	return subtree{a.rank&^0xff + b.rank&^0xff + max(a.rank&0xff, b.rank&0xff) + 1, id}
}

// subtreeHeap is a binary heap with the least rank first. It differs from container/heap in
// preferring the right child on a tie.
type subtreeHeap []subtree

func (h subtreeHeap) sink(i int) {
	moving := h[i]
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].rank <= h[child].rank {
			child++
		}
		if moving.rank <= h[child].rank {
			break
		}
		h[i] = h[child]
	}
	h[i] = moving
}

// chooseLengths fills lengths with a code for the frequencies that has none above limit, and
// returns it without its trailing zeros.
func chooseLengths(lengths []uint8, frequencies []uint16, limit uint8) []uint8 {
	heap, used := make(subtreeHeap, 0, literalSymbols), 0
	for symbol, frequency := range frequencies {
		if frequency != 0 {
			heap, used = append(heap, subtree{uint32(frequency) << 8, uint16(symbol)}), symbol+1
		}
	}
	// A complete code has at least two symbols.
	for len(heap) < 2 {
		filler := subtree{rank: 1 << 8}
		if used <= 2 {
			filler.id, used = uint16(used), used+1
		}
		heap = append(heap, filler)
	}
	for i := len(heap)/2 - 1; i >= 0; i-- {
		heap.sink(i)
	}

	var parents [2 * literalSymbols]uint16
	joined := make([]uint16, 0, 2*literalSymbols) // every node but the root, rarest first
	for id := uint16(used); len(heap) > 1; id++ {
		least, last := heap[0], len(heap)-1
		heap[0], heap = heap[last], heap[:last]
		heap.sink(0)
		joined = append(joined, least.id, heap[0].id)
		parents[least.id], parents[heap[0].id] = id, id
		heap[0] = join(least, heap[0], id)
		heap.sink(0)
	}

	var depths [2 * literalSymbols]uint8
	var counts lengthCounts
	tooDeep := 0
	for i := len(joined) - 1; i >= 0; i-- {
		id := joined[i]
		if depths[id] = depths[parents[id]] + 1; depths[id] > limit {
			depths[id], tooDeep = limit, tooDeep+1
		}
		if int(id) < used {
			counts[depths[id]]++
		}
	}
	lengths = lengths[:used]
	copy(lengths, depths[:])
	if tooDeep > 0 {
		counts.makeRoom(limit, tooDeep)
		counts.deal(lengths, joined)
	}
	return lengths
}

// makeRoom repairs a code in which nodes that were too deep have been lifted to the limit. For
// each pair of them, the deepest leaf above the limit moves down and takes one as its sibling.
func (counts *lengthCounts) makeRoom(limit uint8, lifted int) {
	for ; lifted > 0; lifted -= 2 {
		length := limit - 1
		for counts[length] == 0 {
			length--
		}
		counts[length]--
		counts[length+1] += 2
		counts[limit]--
	}
}

// deal hands out the counted lengths to the leaves among nodes, longest first.
func (counts *lengthCounts) deal(lengths []uint8, nodes []uint16) {
	length := uint8(maxCodeLength)
	for _, id := range nodes {
		if int(id) < len(lengths) {
			for counts[length] == 0 {
				length--
			}
			lengths[id] = length
			counts[length]--
		}
	}
}
