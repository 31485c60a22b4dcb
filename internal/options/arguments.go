// Where arguments come from: the command line, argument files and environment variables.

package options

import (
	"os"
	"strings"
)

const (
	launcherVariable = "JDK_JAVA_OPTIONS"
	whitespace       = " \t\f\r\n"
)

type argument struct {
	text            string
	fromEnvironment bool
}

// arguments is the queue of what the launcher has yet to read. An @file is opened only when it reaches the front,
// since one that follows the main class belongs to the program.
type arguments struct {
	inFile  []argument // what is left of the current file, in which @ is an ordinary character
	pending []argument
	literal bool // --disable-@files
}

func appendArguments(list []argument, texts []string, fromEnvironment bool) []argument {
	for _, text := range texts {
		list = append(list, argument{text, fromEnvironment})
	}
	return list
}

func (q *arguments) add(texts []string, fromEnvironment bool) {
	q.pending = appendArguments(q.pending, texts, fromEnvironment)
}

func (q *arguments) next() (arg argument, ok bool, err error) {
	for len(q.inFile) == 0 {
		if len(q.pending) == 0 {
			return argument{}, false, nil
		}
		arg, q.pending = q.pending[0], q.pending[1:]
		path, isFile := strings.CutPrefix(arg.text, "@")
		if !isFile || path == "" || q.literal {
			return arg, true, nil
		}
		if path[0] == '@' { // an escaped @
			return argument{path, arg.fromEnvironment}, true, nil
		}
		texts, err := readArgumentFile(path)
		if err != nil {
			return argument{}, false, err
		}
		q.inFile = appendArguments(nil, texts, arg.fromEnvironment)
	}
	arg, q.inFile = q.inFile[0], q.inFile[1:]
	return arg, true, nil
}

// rest empties the queue without opening any more files.
func (q *arguments) rest() (texts []string) {
	for _, arg := range append(q.inFile, q.pending...) {
		texts = append(texts, arg.text)
	}
	q.inFile, q.pending = nil, nil
	return texts
}

func readArgumentFile(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, launcherError("could not open `" + path + "'")
	}
	text := strings.TrimPrefix(string(data), "\uFEFF")
	if strings.Contains(text, "\x00") {
		return nil, launcherError("argument file `" + path + "' contains NUL bytes; save it as UTF-8")
	}
	return splitFile(text), nil
}

// splitFile splits the text of an argument file, whose syntax is in the manual page of java.
func splitFile(s string) (args []string) {
	var word []byte
	inWord := false
	for s != "" {
		c := s[0]
		switch s = s[1:]; {
		case c == '#': // as in java, a comment swallows the word that it touches
			for s != "" && !endsLine(s[0]) {
				s = s[1:]
			}
			word, inWord = word[:0], false
		case c == '"' || c == '\'':
			word, s = appendQuoted(word, s, c)
			inWord = true
		case strings.IndexByte(whitespace, c) < 0:
			word, inWord = append(word, c), true
		case inWord:
			args = append(args, string(word))
			word, inWord = word[:0], false
		}
	}
	if inWord {
		args = append(args, string(word))
	}
	return args
}

// appendQuoted consumes s up to the closing quote or the end of the line. Only here does a backslash escape.
func appendQuoted(word []byte, s string, quote byte) (_ []byte, rest string) {
	for s != "" && !endsLine(s[0]) {
		c := s[0]
		switch s = s[1:]; {
		case c == quote:
			return word, s
		case c != '\\':
			word = append(word, c)
		case s == "" || endsLine(s[0]):
			s = strings.TrimLeft(s, whitespace)
		default:
			c, s = s[0], s[1:]
			if i := strings.IndexByte("nrtf", c); i >= 0 {
				c = "\n\r\t\f"[i]
			}
			word = append(word, c)
		}
	}
	return word, s
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

// splitVariable splits an environment variable at white space outside quotes. It is false if a quote is left open.
func splitVariable(s string) (args []string, ok bool) {
	for s = strings.TrimLeft(s, whitespace); s != ""; s = strings.TrimLeft(s, whitespace) {
		var word []byte
		for s != "" && strings.IndexByte(whitespace, s[0]) < 0 {
			part := s[:1]
			if s = s[1:]; part == `"` || part == "'" {
				if part, s, ok = strings.Cut(s, part); !ok {
					return nil, false
				}
			}
			word = append(word, part...)
		}
		args = append(args, string(word))
	}
	return args, true
}
