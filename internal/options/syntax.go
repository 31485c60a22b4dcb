// The shapes that an option can have: how each is recognized, and how the help shows it.

package options

import (
	"fmt"
	"strings"
)

const xx = "-XX:"

type syntax uint8

const (
	plain    syntax = iota // -Xint
	joined                 // -Xmx1g
	scoped                 // -ea, or -ea:value
	separate               // -p value, --module-path value, or --module-path=value
	toggle                 // -XX:+Name or -XX:-Name
	setting                // -XX:Name=value
)

// option is a row of the table.
type option struct {
	syntax   syntax
	names    string // the spellings, separated by spaces; without the prefix for a -XX option
	value    string // the value's name in the help
	help     string // empty to leave the option out of the help
	needs    string // for a separate value, what the error calls it when it is missing
	launcher bool   // applied by the launcher, and unknown to the VM
	final    bool   // it decides what is run, so the environment may not give it
	set      setter
}

// setter applies an option's value. A toggle's value is its sign.
type setter func(value string) error

func (o *option) longName() string { return o.names[strings.LastIndexByte(o.names, ' ')+1:] }

// lookup finds the option that arg spells, or nil, and the value that is part of arg.
func (p *parser) lookup(arg string) (opt *option, value string, hasValue bool) {
	for i := range p.table {
		opt := &p.table[i]
		for name := range strings.SplitSeq(opt.names, " ") {
			if value, hasValue, ok := opt.syntax.match(name, arg); ok {
				return opt, value, hasValue
			}
		}
	}
	return nil, "", false
}

func (s syntax) match(name, arg string) (value string, hasValue, ok bool) {
	switch {
	case s == joined:
		value, ok = strings.CutPrefix(arg, name)
		return value, true, ok
	case s == scoped:
		arg, value, hasValue = strings.Cut(arg, ":")
	case s == separate && strings.HasPrefix(name, "--"):
		arg, value, hasValue = strings.Cut(arg, "=")
	case s == toggle || s == setting:
		if arg, ok = strings.CutPrefix(arg, xx); !ok {
			return "", false, false
		}
		arg, value, hasValue = strings.Cut(trimSign(arg), "=")
	}
	return value, hasValue, arg == name
}

func trimSign(s string) string {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:]
	}
	return s
}

// usage returns the option as the help shows it.
func (o *option) usage() string {
	names := strings.ReplaceAll(o.names, " ", ", ")
	switch o.syntax {
	case scoped:
		return names + "[:" + o.value + "]"
	case separate:
		return names + " " + o.value
	case toggle:
		return xx + o.value + names
	case setting:
		return xx + names + "=" + o.value
	}
	return names + o.value
}

const synopsis = `Usage: lungo [options] <mainclass> [args...]
   or  lungo [options] -jar <jarfile> [args...]
   or  lungo [options] -m <module>[/<mainclass>] [args...]
   or  lungo [options] <sourcefile> [args...]
`

const epilogue = `
A SIZE is in bytes, or ends in k, m or g. @FILE reads arguments from a file. Options are also read from
JDK_JAVA_OPTIONS, JAVA_TOOL_OPTIONS and _JAVA_OPTIONS. The class library comes from the JDK in JAVA_HOME,
or else from that of the java on PATH.
`

// A Description is what the help, the manual page and the shells' completion say of an option.
type Description struct {
	Usage, Help string
	// Spellings are what is typed before the value. With TakesMore, that follows in the same word.
	Spellings []string
	TakesMore bool
}

func (o *option) describe() Description {
	d := Description{Usage: o.usage(), Help: o.help, TakesMore: o.syntax == joined || o.syntax == setting}
	for name := range strings.SplitSeq(o.names, " ") {
		switch o.syntax {
		case toggle:
			name = xx + o.value + name
		case setting:
			name = xx + name + "="
		}
		d.Spellings = append(d.Spellings, name)
	}
	return d
}

// Descriptions returns the documented options, in paragraphs.
func Descriptions() (paragraphs [][]Description) {
	for _, group := range new(parser).groups() {
		var paragraph []Description
		for _, o := range group {
			if o.help != "" {
				paragraph = append(paragraph, o.describe())
			}
		}
		if paragraph != nil {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// Help returns the text of --help.
func Help() string {
	const column = 34
	text := []byte(synopsis)
	for _, paragraph := range Descriptions() {
		text = append(text, '\n')
		for _, d := range paragraph {
			if len(d.Usage) > column {
				d.Usage += "\n" + strings.Repeat(" ", 2+column)
			}
			text = fmt.Appendf(text, "  %-*s %s\n", column, d.Usage, d.Help)
		}
	}
	return string(text) + epilogue
}
