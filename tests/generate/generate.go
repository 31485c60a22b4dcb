// Package generate writes random Java programs, on which all ways to run a program must agree.
//
// A program has many cases, each a class with one large method and a few helpers, and many array loops.
// It prints a line with a checksum for each, or only for those that its arguments name.
package generate

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MainClass is the class to run.
const MainClass = "Generated"

//go:embed Harness.java Loop.java
var harness embed.FS

// Sources lists the files of a program.
func Sources() []string { return []string{MainClass + ".java", "Harness.java", "Loop.java"} }

// Write writes the sources of a program with so many cases and array loops into dir.
func Write(dir string, seed uint64, cases, loops int) error {
	var source strings.Builder
	source.WriteString(imports)
	for i := range cases {
		g := generator{Rand: rand.New(rand.NewPCG(seed, uint64(i))), leaves: leaves}
		source.WriteString(g.class(fmt.Sprint("Case", i)))
	}
	for i := range loops {
		g := arrayLoop{generator: &generator{Rand: rand.New(rand.NewPCG(seed, ^uint64(i)))}}
		source.WriteString(g.class(fmt.Sprint("Loop", i)))
	}
	fmt.Fprintf(&source, mainClass, MainClass, cases, loops)
	if err := os.CopyFS(dir, harness); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, MainClass+".java"), []byte(source.String()), 0o666)
}

const imports = `import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
`

const mainClass = `
public class %s {
public static void main(String[] args) throws Exception {
for (Object c : Case.chosen("Case", %d, args)) ((Case) c).check();
for (Object l : Case.chosen("Loop", %d, args)) ((Loop) l).check();
}
}
`

// The limits that keep a case quick.
const (
	maxLoopDepth  = 2
	maxBlockDepth = 4
)

// counter is the sort of a variable that counts the trips of a loop. It is an int too.
const counter = 'c'

type variable struct {
	name     string
	sort     sort
	readOnly bool
}

// A generator writes one case.
type generator struct {
	*rand.Rand
	// The part of the grammar that this case uses.
	leaves, phrases                    map[sort][]string
	steps, loopSteps, compounds, loops []string
	richness                           int // how deep expressions go

	helpers []string // the rules for calling those written so far
	names   int

	// Of the method being written:
	result     sort
	scope      []variable
	labels     []string // of the loops around the current statement
	loopDepth  int      // with the loops that callers may be in
	blockDepth int
	depth      int // how much deeper the current expression may go
	budget     int // of statements
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

// some returns a part of rules, which is never empty.
func (g *generator) some(rules []string, share float64) []string {
	part := slices.DeleteFunc(slices.Clone(rules), func(string) bool { return g.Float64() > share })
	return append(part, pick(g, rules))
}

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) class(name string) string {
	share := pick(g, []float64{0.1, 0.2, 0.4, 1})
	g.phrases, g.richness = map[sort][]string{}, 1+g.IntN(3)
	for _, s := range []sort("ilfdznsoaeghjpq") {
		g.phrases[s] = g.some(phrases[s], share)
	}
	g.steps, g.loopSteps, g.compounds, g.loops = g.some(steps, share), g.some(loopSteps, share), g.some(compounds, share), g.some(loops, share)
	if g.IntN(2) == 0 { // half the cases have a theme, which makes up about half their loops
		theme := pick(g, themes)
		for range len(g.loops) {
			g.loops = append(g.loops, pick(g, theme.loops))
		}
		g.loopSteps = append(g.loopSteps, g.some(theme.loopSteps, share)...)
		g.compounds = append(g.compounds, g.some(theme.compounds, share)...)
	}

	text := fmt.Sprintf(`
class %[1]s extends Case {
static %[1]s self() { return (%[1]s) self; }
int hook(int x) { return x + 1; }
static class Late extends %[1]s {
static Object make() { return new Late(); }
int hook(int x) { return sj += x; }
}
`, name)
	for range g.IntN(4) {
		text += g.helper()
	}
	g.begin('l', 0, 3+g.IntN(25))
	return text + "long run(" + g.parameters("iiildaannso") + ") {" + g.body(pick(g, []int{0, 2, 6, 24})) + "}\n}\n"
}

func (g *generator) begin(result sort, loopDepth, budget int) {
	g.result, g.scope, g.loopDepth, g.budget = result, nil, loopDepth, budget
}

func (g *generator) parameters(sorts string) string {
	var list []string
	for _, s := range []sort(sorts) {
		g.scope = append(g.scope, variable{name: g.name(), sort: s})
		list = append(list, javaTypes[s]+" "+g.scope[len(g.scope)-1].name)
	}
	return strings.Join(list, ", ")
}

// helper writes a method that those after it may call. Some call themselves.
func (g *generator) helper() string {
	name, sorts := g.name(), pick(g, []string{"i", "in", "inn", "ila", "idn", "iso", "iiiildf"})
	for g.IntN(8) < 2 || len(sorts) > 7 && len(sorts) < 20 { // more arguments of each kind than there are registers
		sorts += pick(g, []string{"ildfn", "dddff", "iilzo", "fdlda"})
	}
	g.begin(pick(g, []sort("iiiildf")), maxLoopDepth-1, g.IntN(5))
	modifiers := pick(g, []string{"static", "static", "static", "static synchronized"})
	head, arguments := g.parameters(sorts), "$"+strings.Join(strings.Split(sorts, ""), ", $")
	call, recursion := name+"("+arguments+")", ""
	if g.IntN(4) == 0 {
		head, call = "int depth, "+head, name+"($k, "+arguments+")"
		recursion = g.statement("if (depth > 0) #i += " + name + "(depth - 1, " + arguments + ");")
		g.loopDepth = maxLoopDepth
	}
	text := modifiers + " " + javaTypes[g.result] + " " + name + "(" + head + ") {" + recursion + g.body(0) + "}\n"
	g.helpers = append(g.helpers, fmt.Sprintf(map[sort]string{'i': "%s", 'l': "Long.hashCode(%s)", 'f': "Float.hashCode(%s)", 'd': "Double.hashCode(%s)"}[g.result], call))
	return text
}

// body declares so many variables, and ends by returning a digest of most that are in scope.
func (g *generator) body(variables int) (text string) {
	for range variables {
		s := pick(g, []sort("iiiillddfzna"))
		text += g.statement(fmt.Sprintf("%s @1 = $%c;+%[2]c@1", javaTypes[s], s))
	}
	rule := pick(g, []string{"$_", "$_", "try {$_} catch (RuntimeException @1) { mix(code(@1)); }"})
	for g.budget > 0 {
		text += g.statement(rule)
	}
	digest := "0L"
	for _, v := range g.scope {
		forms := map[sort]string{'i': "%s", 'l': "%s", 'f': "bits(%s)", 'd': "bits(%s)", 'z': "(%s ? 1 : 0)", 'n': "(%[1]s == null ? 0 : %[1]s.i + %[1]s.j)"}
		if form := forms[v.sort]; form != "" && g.IntN(5) > 0 {
			digest = "(" + digest + ") * 31 + " + fmt.Sprintf(form, v.name)
		}
	}
	return fmt.Sprintf("%s\nreturn (%s) (%s);\n", text, javaTypes[g.result], digest)
}

func (g *generator) statement(rule string) string {
	g.depth = g.richness
	return "\n" + g.expand(rule)
}

func (g *generator) statements() (text string) {
	g.blockDepth++
	for range 1 + g.IntN(3) {
		g.budget--
		switch nests, roll := g.budget > 0 && g.blockDepth < maxBlockDepth, g.IntN(10); {
		case nests && roll < 2 && g.loopDepth < maxLoopDepth:
			text += g.loop()
		case roll == 9 && g.loopDepth < maxLoopDepth:
			text += g.statement(pick(g, laneLoops))
		case nests && roll < 4:
			text += g.statement(pick(g, g.compounds))
		case len(g.labels) > 0 && roll < 7:
			text += g.statement(pick(g, g.loopSteps))
		default:
			text += g.statement(pick(g, g.steps))
		}
	}
	g.blockDepth--
	return text + "\n"
}

func (g *generator) loop() string {
	rule, label := pick(g, g.loops), g.name()
	start := max(strings.Index(rule, "for ("), strings.Index(rule, "do {"))
	if start < 0 {
		start = strings.Index(rule, "while (")
	}
	g.labels = append(g.labels, label)
	g.loopDepth++
	text := g.statement(rule[:start] + label + ": " + rule[start:])
	g.loopDepth--
	g.labels = g.labels[:len(g.labels)-1]
	return text
}

// expand fills in a rule.
func (g *generator) expand(rule string) string {
	var text strings.Builder
	var blocks []int // the size of the scope at each open brace
	names := map[byte]string{}
	for i := 0; i < len(rule); i++ {
		switch c := rule[i]; {
		case c == '$':
			i++
			text.WriteString(g.phrase(rule[i]))
		case c == '#':
			i++
			text.WriteString(g.assignable(rule[i]))
		case c == '@':
			if i++; names[rule[i]] == "" {
				names[rule[i]] = g.name()
			}
			text.WriteString(names[rule[i]])
		case (c == '+' || c == '=') && i+3 < len(rule) && rule[i+2] == '@' && rule[i+1] >= 'a':
			g.scope = append(g.scope, variable{names[rule[i+3]], rule[i+1], c == '='})
			i += 3
		case c == '{':
			blocks = append(blocks, len(g.scope))
			text.WriteByte(c)
		case c == '}':
			g.scope, blocks = g.scope[:blocks[len(blocks)-1]], blocks[:len(blocks)-1]
			text.WriteByte(c)
		default:
			text.WriteByte(c)
		}
	}
	return text.String()
}

func (g *generator) phrase(s sort) string {
	switch s {
	case '_':
		defer func(depth int) { g.depth = depth }(g.depth)
		return g.statements()
	case 'L':
		return pick(g, g.labels)
	case 'R':
		return g.expand("return $" + string(g.result) + ";")
	case 'H':
		if len(g.helpers) == 0 || g.loopDepth >= maxLoopDepth {
			return g.phrase('v')
		}
		return g.deeper(pick(g, g.helpers))
	case 'v':
		return g.variable("si", func(v variable) bool { return v.sort == 'i' })
	case 'w':
		return g.variable("ints", func(v variable) bool { return v.sort == 'a' })
	case 'V':
		return g.expand(pick(g, laneSteps))
	case 'C':
		counters := g.variables(isCounter)
		return counters[len(counters)-1].name
	case counter:
		return g.variable("(round & 7)", isCounter)
	}
	// References are mostly variables, or few objects would be used twice.
	if rules := g.phrases[s]; rules != nil && g.depth > 0 && g.IntN(4) > 0 && (strings.IndexByte("nsoa", s) < 0 || g.IntN(3) == 0) {
		return g.deeper(pick(g, rules))
	}
	if javaTypes[s] != "" && g.IntN(6) > 0 {
		if name := g.variable("", func(v variable) bool { return v.sort == s || s == 'i' && v.sort == counter }); name != "" {
			return name
		}
	}
	return g.deeper(pick(g, g.leaves[s]))
}

func (g *generator) deeper(rule string) string {
	g.depth--
	defer func() { g.depth++ }()
	return g.expand(rule)
}

func isCounter(v variable) bool { return v.sort == counter }

func (g *generator) variables(suits func(variable) bool) []variable {
	return slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return !suits(v) })
}

// variable returns one that suits, the newest most often, or else otherwise.
func (g *generator) variable(otherwise string, suits func(variable) bool) string {
	found := g.variables(suits)
	if len(found) == 0 {
		return otherwise
	}
	return found[max(g.IntN(len(found)), g.IntN(len(found)))].name
}

func (g *generator) assignable(s sort) string {
	fields := map[sort]string{'i': "sj", 'l': "sl", 'f': "floats[0]", 'd': "sd", 'z': "flags[0]", 'n': "sn", 's': "so", 'o': "so", 'a': "so"}
	return g.variable(fields[s], func(v variable) bool { return v.sort == s && !v.readOnly })
}
