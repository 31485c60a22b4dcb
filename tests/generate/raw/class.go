// A program's class: its share of the grammar, its fields and its methods.

package raw

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes one program. Each uses a part of the grammar, so that some are dense in what others lack.
type generator struct {
	*rand.Rand
	program     *Program
	kinds       []kind // those that it prefers, with repeats
	expressions map[kind][]string
	effects     []string
	statements  []func(*method) // with repeats
	helpers     []signature     // those written so far, which are all that a method may call
	tame        int             // one index, divisor or reference in so many goes unguarded
	unbalanced  bool            // jumps and exceptions may leave a lock behind
}

type signature struct {
	name      string
	static    bool
	modifiers string
	params    string // kinds, after the number of the call
	result    string // a descriptor
	cost      int    // roughly, the instructions that a call runs
}

func (s signature) descriptor() string {
	text := "(I"
	for _, k := range []kind(s.params) {
		text += descriptors[k]
	}
	return text + ")" + s.result
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// some returns at least one.
func some(g *generator, from []string) []string {
	share := pick(g, []int{1, 2, 4})
	return append(slices.DeleteFunc(slices.Clone(from), func(string) bool { return !g.oneIn(share) }), pick(g, from))
}

// New returns the program of a seed.
func New(seed uint64) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), program: &Program{Name: fmt.Sprint("T", seed)}}
	g.chooseGrammar()
	g.declareFields()
	for i := range g.IntN(4) {
		g.helper(fmt.Sprint("m", i))
	}
	size := 100 + g.IntN(400)
	if g.oneIn(hugeOdds) {
		size = hugeSize + g.IntN(maxSize-hugeSize)
	}
	g.method(signature{name: "run", modifiers: "public", params: "IJFDO", result: "J"}, size, false)
	return g.program
}

// Sizes are estimates of bytes of code, on the high side.
const (
	hugeOdds = 1000
	hugeSize = 8000
	maxSize  = 58000
)

func (g *generator) chooseGrammar() {
	g.tame, g.unbalanced = pick(g, []int{6, 20, 60, 1000}), g.oneIn(12)
	g.kinds = []kind("IIJ")
	for range 2 + g.IntN(6) {
		g.kinds = append(g.kinds, pick(g, []kind("IIIJJFFDDPPPOOiizbcsjfdom")))
	}
	g.expressions = map[kind][]string{}
	for _, k := range []kind(allKinds) {
		g.expressions[k] = some(g, expressions[k])
	}
	g.effects = some(g, effects)
	for _, s := range statements() {
		for range s.weight * pick(g, []int{0, 1, 1, 3}) {
			g.statements = append(g.statements, s.write)
		}
	}
	g.statements = append(g.statements, (*method).assign, (*method).effect)
}

// declareFields also writes the constructors and the initializer.
func (g *generator) declareFields() {
	g.program.fields = []string{"next L%;", "static shared L%;", "static final TABLE [I"}
	for i := range 1 + g.IntN(4) {
		descriptor := string(pick(g, []byte("ZBCSIIJFD")))
		k, modifiers, get, put := kindOf(descriptor), "", "$P,getfield", "$P,$%c,putfield"
		if g.oneIn(2) {
			modifiers, get, put = "static ", "getstatic", "$%c,putstatic"
		}
		if g.oneIn(5) {
			modifiers += "volatile "
		}
		field := fmt.Sprintf("f%d %s", i, descriptor)
		g.program.fields = append(g.program.fields, modifiers+field)
		g.expressions[k] = append(g.expressions[k], get+" % "+field)
		g.effects = append(g.effects, fmt.Sprintf(put, k)+" % "+field)
	}
	fixed := func(header string, overrides bool, code string) {
		g.program.methods = append(g.program.methods, &body{header: header, overrides: overrides, stack: 4, locals: 2, lines: strings.Split(code, ",")})
	}
	fixed("<init> (I)V", false, "aload_0,invokespecial Subject <init> ()V,aload_0,iload_1,putfield Subject i I,return")
	fixed("<init> (I)V", true, "aload_0,iload_1,invokespecial % <init> (I)V,return")
	fixed("public applyAsInt (I)I", true, "iload_1,ineg,ireturn")
	fixed("static <clinit> ()V", false, "bipush 24,newarray 10,putstatic % TABLE [I,"+
		"new %,dup,iconst_1,invokespecial % <init> (I)V,putstatic % shared L%;,"+
		"new %,dup,iconst_2,invokespecial % <init> (I)V,putstatic Subject started LSubject;,return")
}

func (g *generator) helper(name string) {
	s := signature{name: name, static: g.oneIn(2), result: descriptors[pick(g, g.kinds)]}
	if g.oneIn(4) {
		s.result = string(pick(g, []byte("ZBCSV")))
	}
	if s.static {
		s.modifiers = "static"
	}
	if g.oneIn(6) {
		s.modifiers += " synchronized"
	}
	for range pick(g, []int{0, 1, 1, 2, 2, 3, 4, g.IntN(24)}) {
		s.params += string(pick(g, g.kinds))
	}
	s.cost = g.method(s, pick(g, []int{0, 10, 40, 120}), false)
	if !s.static && g.oneIn(2) {
		g.method(s, g.IntN(20), true)
	}
	g.helpers = append(g.helpers, s)
}
