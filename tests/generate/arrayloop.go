// Array loops for the vectorizer. Each is a class of its own, which Loop.java calls.

package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An element is a type that a loop's arrays have.
type element struct {
	letter   string // names the arrays, as in Loop.TYPES
	javaType string
	sort     sort     // of the expressions that are stored in it
	widened  []string // ways to read it, given the load
}

var elements = []element{
	{"b", "byte", 'e', []string{"%s", "(%s & 0xFF)", "(%s & 0xFF)"}},
	{"s", "short", 'e', []string{"%s", "%s", "(%s & 0xFFFF)"}},
	{"c", "char", 'e', []string{"%s"}},
	{"n", "int", 'e', []string{"%s"}},
	{"l", "long", 'g', []string{"%s"}},
	{"f", "float", 'h', []string{"%s"}},
	{"d", "double", 'j', []string{"%s"}},
	{"z", "boolean", 'e', []string{"(%s ? 1 : 0)"}},
}

// An arrayLoop writes one loop. Its grammar is that of lanes.go, with the loads and stores of its own types.
type arrayLoop struct {
	*generator
	types         string // for Loop's constructor, like the next two
	reach, stride int
	rows          string // how an array is named, given its letter and one of 0 to 2
	prologue      string
	sorts         []sort   // of its elements
	stores        []string // rules
	loads         map[sort][]string
}

func (g *arrayLoop) class(name string) string {
	g.reach, g.stride = pick(g.generator, []int{0, 0, 0, 1, 1, 2, 4, 9, 17, 70}), pick(g.generator, []int{1, 1, 1, 1, 1, 1, 2, 2, 3, 4})
	g.rows = pick(g.generator, []string{"%s%s", "%s%s", "%s%s", "%s%s", "%s[%s]", "%s[(row + %s) %% 3]"})
	g.leaves, g.phrases, g.richness, g.loads = maps.Clone(laneLeaves), map[sort][]string{}, 1+g.IntN(5)/2, map[sort][]string{}
	for _, i := range g.Perm(len(elements) + 2)[:pick(g.generator, []int{1, 1, 1, 2, 2, 3})] {
		if i >= len(elements) { // bytes and ints come up more often
			i = 3 * (i - len(elements))
		}
		g.use(elements[i])
	}
	if g.IntN(5) == 0 {
		g.useObjects()
	}
	g.completeGrammar()

	var body string
	for range pick(g.generator, []int{1, 1, 1, 2, 2, 3}) {
		body += g.statement(g.step())
	}
	// Loads take the arrays in turn, or many would compare an element with itself. Stores mostly go to array 0.
	turns := pick(g.generator, []string{"12", "12", "120", "012", "01", "0"})
	for i := 0; strings.Contains(body, "NEXT"); i++ {
		body = strings.Replace(body, "NEXT", string(turns[i%len(turns)]), 1)
	}
	head := pick(g.generator, pick(g.generator, [][]string{ascendingHeads, ascendingHeads, descendingHeads, otherHeads}))
	loop := strings.NewReplacer("BODY", body+"\n", "LENGTH", g.array(g.types[:1], "0")+".length",
		"REACH", fmt.Sprint(g.reach), "STRIDE", fmt.Sprint(g.stride)).Replace(head)
	if strings.Contains(g.rows, "row") {
		loop = "for (int row = 0; row < 2; row++) {\n" + loop + "\n}"
	}
	loop = fmt.Sprintf(pick(g.generator, surroundings), loop)
	return fmt.Sprintf(arrayLoopClass, name, g.types, g.reach, g.stride, g.prologue, loop)
}

func (g *arrayLoop) array(letter, which string) string { return fmt.Sprintf(g.rows, letter, which) }

// use adds the arrays of one type, and the rules that read and write them.
func (g *arrayLoop) use(e element) {
	if strings.Contains(g.types, e.letter) {
		return
	}
	g.types, g.sorts = g.types+e.letter, append(g.sorts, e.sort)
	g.prologue += fmt.Sprintf("%[1]s[][] %[2]s = (%[1]s[][]) arrays[%[3]d]; %[1]s[] %[2]s0 = %[2]s[0], %[2]s1 = %[2]s[1], %[2]s2 = %[2]s[2];\n",
		e.javaType, e.letter, slices.IndexFunc(elements, func(other element) bool { return other.letter == e.letter }))
	source, target := g.array(e.letter, "NEXT")+"[$Y]", g.array(e.letter, "$O")+"[$Y]"
	value := fmt.Sprintf("(%s) $%c", e.javaType, e.sort)
	stores := []string{target + " = " + value + ";", target + " = " + value + ";", fmt.Sprintf("%s $~= $%c;", target, e.sort)}
	switch {
	case e.letter == "z":
		stores = []string{target + " = $t;", target + " = $t;", target + " ^= $t;", target + " |= " + source + ";"}
	case e.letter == "c" && g.IntN(3) == 0:
		g.types, source = g.types+"t", "tNEXT.charAt($Y)"
		g.prologue += "String t0 = texts[0], t1 = texts[1], t2 = texts[2];\n"
	case e.letter == "b" && g.IntN(3) == 0:
		g.types, source, stores = g.types+"u", "uNEXT.get($Y)", []string{"u$O.put($Y, " + value + ");"}
		g.prologue += "ByteBuffer u0 = buffers[0], u1 = buffers[1], u2 = buffers[2];\n"
		if wide := map[int]string{2: "Short", 4: "Int"}[g.stride]; wide != "" {
			source = fmt.Sprintf("uNEXT.get%s(%d * i)", wide, g.stride)
			stores = append(stores, fmt.Sprintf("u$O.put%s(%d * i, (%s) $e);", wide, g.stride, strings.ToLower(wide)))
		}
	case e.sort == 'e' || e.sort == 'g':
		stores[2] = fmt.Sprintf("%s $+= $%c;", target, e.sort)
	}
	g.stores = append(g.stores, stores...)
	g.loads[e.sort] = append(g.loads[e.sort], fmt.Sprintf(pick(g.generator, e.widened), source))
}

// useObjects adds the loads that depend on the class of an object.
func (g *arrayLoop) useObjects() {
	g.types, g.sorts = g.types+"o", append(g.sorts, 'e')
	g.prologue += "Source source = this.source; Source[] sources = this.sources;\n"
	g.loads['e'] = append(g.loads['e'], g.some(objectLoads, 0.3)...)
}

// completeGrammar lets an expression of any sort read the arrays that were chosen.
func (g *arrayLoop) completeGrammar() {
	share := pick(g.generator, []float64{0.1, 0.2, 0.5})
	for _, s := range []sort("eghj") {
		var loads []string
		for _, from := range g.sorts {
			for _, load := range g.loads[from] {
				if from != s {
					load = fmt.Sprintf("((%s) %s)", laneTypes[s], load)
				}
				loads = append(loads, load)
			}
		}
		g.leaves[laneLoads[s]] = loads
		g.phrases[s] = g.some(lanePhrases[s], share)
	}
	g.leaves['t'] = g.some(laneTests[pick(g.generator, g.sorts)], 0.5)
	if g.IntN(4) == 0 {
		g.phrases['t'] = []string{"$t", "$t", "$t", "($t && $t)", "($t || $t)", "($t & !$t)"}
	}
	g.leaves['X'] = g.stores

	index := []string{"i"}
	if g.reach > 0 {
		near := 1 + g.IntN(g.reach)
		index = append(g.some([]string{"i + 1", "i - 1", "i + offset", "i - offset",
			fmt.Sprint("i + ", g.reach), fmt.Sprint("i - ", g.reach), fmt.Sprint("i + ", near), fmt.Sprint("i - ", near)}, 0.3), "i", "i")
	}
	if g.stride > 1 {
		for lane := range g.stride {
			index = append(index, fmt.Sprint(g.stride, " * i + ", lane), fmt.Sprint("i * ", g.stride, " + ", lane))
		}
	}
	if g.IntN(8) == 0 {
		index = append(index, pick(g.generator, []string{"from + to - 1 - i", "from", "to - 1", "i - from"}))
	}
	g.leaves['Y'] = index
}

// step returns the rule for a statement of the body.
func (g *arrayLoop) step() string {
	s := pick(g.generator, g.sorts)
	switch roll := g.IntN(20); {
	case roll < 7:
		return "$X"
	case roll < 8:
		return "for (int step = 0; step <= (offset & 3); step++) { " + pick(g.generator, reductions[s]) + " }"
	case roll < 13:
		return pick(g.generator, reductions[s])
	case roll < 15:
		return pick(g.generator, exits)
	case roll < 16:
		return "if ($t) { " + pick(g.generator, reductions[s]) + " }"
	}
	return pick(g.generator, conditionals)
}
