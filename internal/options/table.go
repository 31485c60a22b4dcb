// The table of options, which drives both parsing and the help.

package options

import "math"

// groups returns the table, bound to p, in the paragraphs of the help. The first row that matches an argument wins.
func (p *parser) groups() [][]option {
	return [][]option{
		p.programOptions(), p.moduleOptions(), p.memoryOptions(), p.collectorOptions(), p.metaspaceOptions(), p.compilerOptions(),
		p.hotSpotOptions(), p.diagnosticOptions(), p.helpOptions(), p.compatibilityOptions(),
	}
}

func row(s syntax, names, value, help string, set setter) option {
	return option{syntax: s, names: names, value: value, help: help, set: set, needs: "modules to be specified"}
}

func (o option) needing(what string) option { o.needs = what; return o }
func (o option) inLauncher() option         { o.launcher = true; return o }
func (o option) decisive() option           { o.launcher, o.final = true, true; return o }

func (p *parser) programOptions() []option {
	return []option{
		row(separate, "-cp -classpath --class-path", "PATH", "folders and jars, separated by ':'; DIR/* is every jar in DIR",
			always(p.setClassPath)).needing("class path specification").inLauncher(),
		row(plain, "-jar", "", "run the Main-Class of a jar", p.expectJar).decisive(),
		row(separate, "--source", "VERSION", "run a source file written for that version of the language",
			p.expectSource).needing("source version").inLauncher(),
		row(joined, "-Xbootclasspath/a:", "PATH", "folders and jars for the boot loader", always(p.appendBootClassPath)),
		row(plain, "--dry-run", "", "load the main class, but do not run it", assign(&p.Action, DryRun)).decisive(),
		row(joined, "-D", "NAME=VALUE", "set a system property", p.define),
		row(scoped, "-ea -enableassertions", "CLASS|PACKAGE...", "enable assertions", p.assertions(true)),
		row(scoped, "-da -disableassertions", "CLASS|PACKAGE...", "disable assertions", p.assertions(false)),
		row(plain, "-esa -enablesystemassertions", "", "enable assertions in the JDK", assign(&p.Assertions.System, true)),
		row(plain, "-dsa -disablesystemassertions", "", "disable assertions in the JDK", assign(&p.Assertions.System, false)),
		row(plain, "--enable-preview", "", "allow classes that use preview features", assign(&p.EnablePreview, true)),
		row(setting, "ActiveProcessorCount", "N", "the number of processors to report", p.number(&p.ActiveProcessorCount, math.MaxInt32)),
		row(plain, "-Xrs", "", "leave SIGHUP, SIGINT, SIGTERM and SIGQUIT alone", assign(&p.ReduceSignals, true)),
		row(plain, "-Xshare:auto", "", "start from the snapshot of the JDK, or make one for next time (the default)", assign(&p.Sharing, ShareAuto)),
		row(plain, "-Xshare:on", "", "start from the snapshot, or say why not and fail", assign(&p.Sharing, ShareOn)),
		row(plain, "-Xshare:off", "", "neither read nor write the cache", assign(&p.Sharing, ShareOff)),
		row(plain, "-Xshare:dump", "", "make the snapshot now and exit", assign(&p.Action, DumpSnapshot)),
		row(plain, "-Xshare:list", "", "list the cache and exit", assign(&p.Action, ListCache)),
		row(plain, "-Xshare:clear", "", "empty the cache and exit", assign(&p.Action, ClearCache)),
		row(plain, "--disable-@files", "", "stop reading @FILE arguments", assign(&p.queue.literal, true)).inLauncher(),
	}
}

func (p *parser) moduleOptions() []option {
	return []option{
		row(separate, "-m --module", "MODULE[/CLASS]", "run the main class of a module",
			p.setMainModule).needing("module name").decisive(),
		row(separate, "-p --module-path", "PATH", "modules and folders of modules, separated by ':'",
			p.property("jdk.module.path")).needing("module path specification"),
		row(separate, "--upgrade-module-path", "PATH", "replacements for upgradeable modules",
			p.property("jdk.module.upgrade.path")).needing("upgrade module path specification"),
		row(separate, "--add-modules", "MODULE,...", "resolve more root modules", p.numbered("jdk.module.addmods")),
		row(separate, "--limit-modules", "MODULE,...", "limit the observable modules", p.property("jdk.module.limitmods")),
		row(separate, "--add-reads", "MODULE=TARGET", "let a module read others", p.numbered("jdk.module.addreads")),
		row(separate, "--add-exports", "MODULE/PKG=TARGET", "export a package", p.numbered("jdk.module.addexports")),
		row(separate, "--add-opens", "MODULE/PKG=TARGET", "open a package to reflection", p.numbered("jdk.module.addopens")),
		row(separate, "--patch-module", "MODULE=PATH", "add or replace classes in a module", p.patchModule),
		row(separate, "--enable-native-access", "MODULE", "allow restricted native operations",
			p.numbered("jdk.module.enable.native.access")),
		row(joined, "--illegal-native-access=", "", "", p.property("jdk.module.illegal.native.access")),
		row(joined, "--sun-misc-unsafe-memory-access=", "", "", p.property("sun.misc.unsafe.memory.access")),
		row(plain, "--list-modules", "", "list the observable modules and exit", assign(&p.Action, ListModules)).inLauncher(),
		row(separate, "-d --describe-module", "MODULE", "describe a module and exit", always(p.describeModule)).needing("module name").inLauncher(),
		row(plain, "--validate-modules", "", "check the modules on the module path and exit", always(p.validateModules)).inLauncher(),
		row(plain, "--show-module-resolution", "", "print modules as they are resolved",
			always(func(string) { p.Properties["jdk.module.showModuleResolution"] = "true" })),
	}
}

func (p *parser) memoryOptions() []option {
	maxHeap := p.size(&p.MaxHeap, 1, "maximum heap size")
	initialHeap := p.size(&p.InitialHeap, 0, "initial heap size")
	return []option{
		row(joined, "-Xmx", "SIZE", "the maximum heap size, up to 30g", maxHeap),
		row(joined, "-Xms", "SIZE", "the initial heap size", initialHeap),
		row(joined, "-Xss", "SIZE", "the stack size of a thread", p.stackSize),
		row(setting, "MaxHeapSize", "", "", maxHeap),
		row(setting, "ThreadStackSize", "", "", func(kilobytes string) error { return p.stackSize(kilobytes + "k") }),
		row(setting, "InitialHeapSize", "", "", initialHeap),
		row(setting, "MaxDirectMemorySize", "SIZE", "the limit on direct buffers", p.directMemory),
		row(setting, "MaxRAMPercentage", "N", "without -Xmx, the maximum heap as a share of memory", p.percentage(&p.MaxRAMPercentage)),
		row(setting, "InitialRAMPercentage", "", "", p.percentage(&p.InitialRAMPercentage)),
		row(toggle, "DisableExplicitGC", "+", "make System.gc do nothing", sign(&p.DisableExplicitGC)),
		row(toggle, "ExitOnOutOfMemoryError", "+", "exit with status 3 when the heap is exhausted", sign(&p.ExitOnOutOfMemoryError)),
	}
}

func (p *parser) metaspaceOptions() []option {
	return []option{
		row(setting, "MetaspaceSize", "SIZE", "how much classes may grow before a collection looks for unused ones", p.size(&p.MetaspaceSize, 0, "metaspace size")),
		row(setting, "MaxMetaspaceSize", "SIZE", "the limit on the memory that classes take", p.size(&p.MaxMetaspaceSize, 1, "maximum metaspace size")),
		row(plain, "-Xnoclassgc", "", "never unload a class", assign(&p.NoClassGC, true)),
		row(toggle, "ClassUnloading", "", "", always(func(sign string) { p.NoClassGC = sign == "-" })),
		row(toggle, "HeapDumpOnOutOfMemoryError", "+", "write the heap to a file the first time that memory runs out", sign(&p.HeapDumpOnOutOfMemoryError)),
		row(setting, "HeapDumpPath", "PATH", "that file, or a folder for it", always(func(path string) { p.HeapDumpPath = path })),
	}
}

func (p *parser) compilerOptions() []option {
	return []option{
		row(plain, "-Xint", "", "only interpret", assign(&p.Execution, Interpreted)),
		row(plain, "-Xcomp", "", "compile each method at its first call", assign(&p.Execution, Compiled)),
		row(plain, "-Xmixed", "", "interpret, and compile what is hot (the default)", assign(&p.Execution, Mixed)),
		row(plain, "-Xbatch", "", "wait for each compilation", assign(&p.Batch, true)),
		row(toggle, "BackgroundCompilation", "", "", always(func(sign string) { p.Batch = sign == "-" })),
		row(setting, "TieredStopAtLevel", "N", "the highest tier: 0 interpreter, 1 template compiler", p.number(&p.TieredStopAtLevel, 4)),
		row(setting, "CompileThreshold", "N", "compile a method after N calls", p.threshold(&p.CompileThreshold)),
		row(setting, "BackEdgeThreshold", "N", "compile a running method after N loop iterations", p.threshold(&p.BackEdgeThreshold)),
		row(setting, "CompileLimit", "N", "compile only the first N methods", p.number(&p.CompileLimit, math.MaxInt32)),
		row(setting, "Tier4InvocationThreshold", "N", "optimize a method after N calls of its template code", p.number(&p.OptimizeThreshold, math.MaxInt32)),
		row(setting, "Tier4BackEdgeThreshold", "N", "optimize a loop after N trips in template code", p.number(&p.OptimizeBackEdgeThreshold, math.MaxInt32)),
		row(setting, "ReservedCodeCacheSize", "SIZE", "the most memory that compiled methods may take", p.codeCacheSize),
		row(setting, "UseAVX", "N", "use at most AVX-512 (3) or AVX2 (2); below 2, vectorize no loops", p.number(&p.UseAVX, 3)),
		row(setting, "DraftLife", "N", "compile a draft again in full after N times the threshold of calls; 0 makes no drafts", p.number(&p.DraftLife, math.MaxInt16)),
		row(setting, "PassLimit", "N", "run only the first N of the optimizer's optional passes", p.number(&p.PassLimit, math.MaxInt32)),
		row(toggle, "VerifyOptimizer", "+", "check the graph after each pass, and stop at any failure of the optimizer", sign(&p.VerifyOptimizer)),
		row(toggle, "Inline", "-", "do not inline calls", sign(&p.Inline)),
	}
}

func (p *parser) diagnosticOptions() []option {
	return []option{
		row(plain, "-verbose -verbose:class", "", "print each class as it is loaded or unloaded", p.logging("class+load,class+unload")),
		row(plain, "-verbose:gc", "", "print each collection", p.logging("gc")),
		row(toggle, "PrintGC", "", "", p.loggingIfSet("gc")),
		row(toggle, "PrintGCDetails", "+", "print each collection with the sizes of the generations", p.loggingIfSet("gc*")),
		row(toggle, "PrintTenuringDistribution", "+", "print the ages of the survivors", p.loggingIfSet("gc+age=trace")),
		row(toggle, "PrintCompilation", "+", "print each compilation and deoptimization", sign(&p.PrintCompilation)),
		row(toggle, "CITime", "+", "print compiler statistics at exit", sign(&p.CITime)),
		row(setting, "GCStressInterval", "N", "collect at every Nth allocation, from main on", p.number(&p.GCStressInterval, math.MaxInt32)),
		row(setting, "DeoptStressInterval", "N", "deoptimize at every Nth opportunity", p.number(&p.DeoptStressInterval, math.MaxInt32)),
		row(setting, "SweepStressInterval", "N", "free dead and idle code at every Nth opportunity", p.number(&p.SweepStressInterval, math.MaxInt32)),
		row(toggle, "VerifyHeap", "+", "check the heap at each collection", sign(&p.VerifyHeap)),
		row(setting, "ProfileVM", "cpu|mem", "write a pprof profile of the VM itself", p.profile),
		row(setting, "ProfileVMPath", "DIR", "the folder for that profile", always(func(dir string) { p.ProfileVMPath = dir })),
	}
}

func (p *parser) helpOptions() []option {
	return []option{
		row(plain, "-version --version", "", "print the version and exit", printing(p, &p.Action, PrintVersion)).decisive(),
		row(plain, "-showversion --show-version", "", "print the version and continue", printing(p, &p.ShowVersion, true)).inLauncher(),
		row(scoped, "-XshowSettings", "CATEGORY", "print the settings and continue", always(func(string) { p.ShowSettings = p.arg })).inLauncher(),
		row(plain, "-? -h -help --help", "", "print this help and exit", printing(p, &p.Action, PrintHelp)).decisive(),
		row(plain, "-X --help-extra", "", "", printing(p, &p.Action, PrintHelp)).decisive(),
	}
}

// compatibilityOptions are the ones in existing start scripts that lungo has no use for, or cannot honour.
func (p *parser) compatibilityOptions() []option {
	ignore := always(func(string) {})
	return []option{
		row(plain, "-server -client", "", "", ignore).inLauncher(),
		row(plain, "-Xverify -Xverify:all -Xverify:remote -XX:+ShowCodeDetailsInExceptionMessages", "", "", ignore),
		row(plain, "-noverify -Xverify:none", "", "", assign(&p.NoVerify, true)),
		row(toggle, "UnlockDiagnosticVMOptions UnlockExperimentalVMOptions IgnoreUnrecognizedVMOptions "+
			"UseZGC UseShenandoahGC UseStringDeduplication ParallelRefProcEnabled "+
			"AlwaysPreTouch UseCompressedOops UseCompressedClassPointers UseContainerSupport "+
			"UsePerfData TieredCompilation OmitStackTraceInFastThrow DisableAttachMechanism "+
			"UseNUMA UseLargePages UseTransparentHugePages ResizeTLAB UseBiasedLocking OptimizeStringConcat DoEscapeAnalysis "+
			"UseCompactObjectHeaders ZGenerational PerfDisableSharedMem UseGCOverheadLimit AlwaysActAsServerClassMachine "+
			"ScavengeBeforeFullGC SegmentedCodeCache DebugNonSafepoints PreserveFramePointer EnableDynamicAgentLoading", "", "", ignore),
		row(setting, "CompressedClassSpaceSize CICompilerCount G1HeapRegionSize MaxInlineLevel SharedArchiveFile ErrorFile "+
			"MinRAMPercentage MinHeapFreeRatio MaxHeapFreeRatio AdaptiveSizePolicyWeight "+
			"G1ReservePercent G1NewSizePercent G1MaxNewSizePercent G1HeapWastePercent G1MixedGCCountTarget G1RSetUpdatingPauseTimePercent "+
			"InitialCodeCacheSize MaxInlineSize FreqInlineSize StringTableSize SoftRefLRUPolicyMSPerMB NativeMemoryTracking", "", "", ignore),

		row(joined, "-verbose: -Xcheck:jni --illegal-access=", "", "", p.ignoreAloud),
		row(toggle, "PrintCommandLineFlags", "", "", p.ignoreAloud),

		row(joined, "-javaagent: -agentlib: -agentpath: -Xrun", "", "", p.refuse("agents")),
		row(joined, "-Xbootclasspath", "", "", p.refuse("replacing the boot class path")),
	}
}
