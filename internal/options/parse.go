// Parsing, in the two stages that java has. The launcher finds the program and collects the VM's options.
// The VM then applies them, between the ones from its own two environment variables.

package options

import (
	"slices"
	"strings"
)

const classPathProperty = "java.class.path"

type parser struct {
	Options
	table []option
	queue arguments

	vmArgs        []string       // collected by the launcher
	arg           string         // the argument in hand, for messages
	series        map[string]int // the next number in each series of jdk.module properties
	ignoreUnknown bool
	collectorChoice
}

// Parse parses the arguments that follow the command's name. It reads environment variables through env.
// The error is an [Error]; when there is one, only the Notices of the result are meaningful.
func Parse(args []string, env func(string) string) (Options, error) {
	p := &parser{Options: defaults(), series: map[string]int{}}
	p.table = slices.Concat(p.groups()...)
	err := p.parseLauncher(args, env)
	if err == nil {
		err = p.parseVM(env)
	}
	if err == nil && p.needsProgram() && p.Mode == 0 {
		err = Error(strings.TrimSuffix(Help(), "\n"))
	}
	return p.Options, err
}

func (p *parser) needsProgram() bool { return p.Action == Run || p.Action == DryRun }

// fromEnvironment returns the options in a variable, and announces them.
func (p *parser) fromEnvironment(env func(string) string, name, noticePrefix string) (args []string, ok bool) {
	value := env(name)
	if value != "" {
		p.Notices = append(p.Notices, noticePrefix+"Picked up "+name+": "+value)
	}
	return splitVariable(value)
}

func (p *parser) parseLauncher(args []string, env func(string) string) error {
	extra, ok := p.fromEnvironment(env, launcherVariable, "NOTE: ")
	if !ok {
		return launcherError("Unmatched quote in environment variable " + launcherVariable)
	}
	p.queue.add(extra, true)
	p.queue.add(args, false)
	if path := env("CLASSPATH"); path != "" {
		p.setClassPath(path)
	}
	for p.Action != PrintVersion && p.Action != PrintHelp && p.Main == "" {
		arg, ok, err := p.queue.next()
		switch {
		case err != nil:
			return err
		case !ok && p.Mode == ModeJar:
			return launcherError("-jar requires jar file specification")
		case !ok:
			p.Mode = 0
			return nil // a bad VM option is reported before the missing program
		case !strings.HasPrefix(arg.text, "-") && arg.fromEnvironment:
			return launcherError("Cannot specify main class in environment variable " + launcherVariable)
		case !strings.HasPrefix(arg.text, "-"):
			return p.setProgram(arg.text)
		}
		if err := p.launcherOption(arg); err != nil {
			return err
		}
	}
	return nil
}

// launcherOption applies an option of the launcher's, or collects one of the VM's.
func (p *parser) launcherOption(arg argument) error {
	p.arg = arg.text
	opt, value, hasValue := p.lookup(arg.text)
	if opt == nil {
		p.vmArgs = append(p.vmArgs, arg.text)
		return nil
	}
	if opt.final && arg.fromEnvironment {
		return launcherError("Option " + arg.text + " is not allowed in environment variable " + launcherVariable)
	}
	if opt.syntax == separate && !hasValue {
		next, ok, err := p.queue.next()
		if err != nil {
			return err
		}
		if value = next.text; !ok || strings.HasPrefix(value, "-") {
			return p.missing(opt.needs)
		}
	}
	switch {
	case opt.launcher:
		return opt.set(value)
	case opt.syntax != separate:
		p.vmArgs = append(p.vmArgs, arg.text)
	case value == "":
		return p.missing(opt.needs)
	default:
		p.vmArgs = append(p.vmArgs, opt.longName()+"="+value)
	}
	return nil
}

func (p *parser) missing(what string) error { return launcherError(p.arg + " requires " + what) }

func (p *parser) parseVM(env func(string) string) error {
	before, ok := p.fromEnvironment(env, "JAVA_TOOL_OPTIONS", "")
	if !ok {
		return vmError("Unmatched quote in JAVA_TOOL_OPTIONS")
	}
	after, ok := p.fromEnvironment(env, "_JAVA_OPTIONS", "")
	if !ok {
		return vmError("Unmatched quote in _JAVA_OPTIONS")
	}
	args := slices.Concat(before, p.vmArgs, after)
	p.ignoreUnknown = slices.Contains(args, "-XX:+IgnoreUnrecognizedVMOptions") // wherever it stands
	for _, arg := range args {
		if err := p.vmOption(arg); err != nil {
			return err
		}
	}
	p.VMArgs = slices.DeleteFunc(args, isClassPath)
	if p.TieredStopAtLevel == 0 {
		p.Execution = Interpreted
	}
	if err := p.chooseCollector(); err != nil {
		return err
	}
	return p.checkHeap()
}

func (p *parser) vmOption(arg string) error {
	p.arg = arg
	opt, value, hasValue := p.lookup(arg)
	text, isXX := strings.CutPrefix(arg, xx)
	unsigned := trimSign(text)
	switch known := opt != nil && !opt.launcher && (opt.syntax != separate || hasValue); {
	case !known && p.ignoreUnknown:
		return nil
	case !known && isXX:
		return vmError("Unrecognized VM option '" + unsigned + "'")
	case !known:
		return p.unrecognized()
	case opt.syntax == toggle && text == unsigned:
		return vmError("Missing +/- setting for VM option '" + text + "'")
	case opt.syntax == setting && text != unsigned:
		return vmError("Unexpected +/- setting in VM option '" + unsigned + "'")
	case opt.syntax == toggle && hasValue, opt.syntax == setting && !hasValue:
		return p.improper()
	case opt.syntax == toggle:
		value = text[:1]
	}
	return opt.set(value)
}

func (p *parser) unrecognized() error { return vmError("Unrecognized option: " + p.arg) }

// improper is the error for a -XX option with a bad value.
func (p *parser) improper(reasons ...string) error {
	return vmError(append(reasons, "Improperly specified VM option '"+trimSign(p.arg[len(xx):])+"'")...)
}

func (p *parser) warn(message string) { p.Notices = append(p.Notices, "lungo warning: "+message) }
