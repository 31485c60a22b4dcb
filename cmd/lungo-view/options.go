// The command line.

package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
)

const usage = `Usage: lungo-view FILE                       summarize the run
       lungo-view why FILE Class.method      tell why a method was compiled or inlined, or was not
       lungo-view html FILE -o run.html      write a page with everything
       lungo-view pprof FILE -o run.pb.gz    export the samples for go tool pprof
       lungo-view folded FILE                export the samples as folded stacks
       lungo-view chrome FILE -o trace.json  export a trace for Perfetto

FILE is a recording, from lungo -XX:Record=FILE.

  -o FILE       write to this file; - is standard output
  -n N          the length of the lists of the summary and of why (default 10)
  -source PATH  folders, zips and jars with sources for html, separated by colons; may be repeated
`

type options struct {
	command, file, method string
	output                string
	limit                 int
	sources               []string
}

func parseOptions(args []string) (*options, error) {
	o := &options{command: "summary"}
	f := flag.NewFlagSet("lungo-view", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.StringVar(&o.output, "o", "", "")
	f.IntVar(&o.limit, "n", 10, "")
	f.Func("source", "", func(path string) error {
		o.sources = append(o.sources, filepath.SplitList(path)...)
		return nil
	})
	var words []string // flags may come before, among and after them
	for ; ; args = f.Args()[1:] {
		if err := f.Parse(args); err != nil {
			return nil, err
		}
		if f.NArg() == 0 {
			break
		}
		words = append(words, f.Arg(0))
	}
	if len(args) == 0 && len(words) == 0 || len(words) > 0 && words[0] == "help" {
		return nil, flag.ErrHelp
	}

	named := len(words) > 0 && (slices.Contains([]string{"summary", "why", "html"}, words[0]) || exporter(words[0]) != nil)
	if named {
		o.command, words = words[0], words[1:]
	}
	switch {
	case o.command == "why" && len(words) != 2:
		return nil, errors.New("why takes a recording and a method, as in: why run.rec Main.main")
	case o.command == "why":
		o.method = words[1]
	case len(words) == 0:
		return nil, fmt.Errorf("%s needs a recording", o.command)
	case len(words) > 1 && !named:
		return nil, fmt.Errorf("unknown command %q", words[0])
	case len(words) > 1:
		return nil, fmt.Errorf("unexpected argument %q", words[1])
	}
	o.file = words[0]
	switch {
	case o.limit < 1 || o.limit > 1e9:
		return nil, errors.New("-n must be from 1 to 1000000000")
	case o.output == "" && slices.Contains([]string{"html", "pprof", "chrome"}, o.command):
		return nil, fmt.Errorf("%s needs -o FILE", o.command)
	case o.sources != nil && o.command != "html":
		return nil, errors.New("-source applies only to html")
	}
	return o, nil
}
