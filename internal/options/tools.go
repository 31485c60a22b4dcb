// The JDK's other commands, such as javac. Each is java with a fixed main class.

package options

import (
	"slices"
	"strings"
)

// Tools gives the module and main class of each command that lungo acts as, when it is started under that name.
var Tools = map[string]string{
	"jar":         "jdk.jartool/sun.tools.jar.Main",
	"jarsigner":   "jdk.jartool/sun.security.tools.jarsigner.Main",
	"javac":       "jdk.compiler/com.sun.tools.javac.Main",
	"javadoc":     "jdk.javadoc/jdk.javadoc.internal.tool.Main",
	"javap":       "jdk.jdeps/com.sun.tools.javap.Main",
	"jdeprscan":   "jdk.jdeps/com.sun.tools.jdeprscan.Main",
	"jdeps":       "jdk.jdeps/com.sun.tools.jdeps.Main",
	"jimage":      "jdk.jlink/jdk.tools.jimage.Main",
	"jlink":       "jdk.jlink/jdk.tools.jlink.internal.Main",
	"jmod":        "jdk.jlink/jdk.tools.jmod.Main",
	"keytool":     "java.base/sun.security.tools.keytool.Main",
	"rmiregistry": "java.rmi/sun.rmi.registry.RegistryImpl",
	"serialver":   "jdk.compiler/sun.tools.serialver.SerialVer",
}

// ParseAs is Parse for the command of that name, which is java unless it is one of the Tools.
// A tool passes on the arguments that start with -J to the VM, and does not read JDK_JAVA_OPTIONS.
func ParseAs(name string, args []string, env func(string) string) (Options, error) {
	main, isTool := Tools[name]
	if !isTool {
		return Parse(args, env)
	}
	var vmArgs, toolArgs []string
	if name == "javac" || name == "javadoc" || name == "jlink" { // their plug-ins are in no module, and may use any
		vmArgs = append(vmArgs, "--add-modules=ALL-DEFAULT")
	}
	if path := env("CLASSPATH"); path != "" {
		vmArgs = append(vmArgs, "-Denv.class.path="+expandWildcards(path))
	}
	for i, arg := range args {
		if option, ok := strings.CutPrefix(arg, "-J"); ok && option == "" {
			return Options{}, launcherError("-J must not be followed by space.")
		} else if ok {
			vmArgs = append(vmArgs, option)
		} else if path, ok := strings.CutPrefix(arg, "--class-path="); ok {
			toolArgs = append(toolArgs, "--class-path="+expandWildcards(path))
		} else if i > 0 && slices.Contains([]string{"-cp", "-classpath", "--class-path"}, args[i-1]) {
			toolArgs = append(toolArgs, expandWildcards(arg))
		} else {
			toolArgs = append(toolArgs, arg)
		}
	}
	return Parse(slices.Concat(vmArgs, []string{"-m", main}, toolArgs), func(name string) string {
		if name == launcherVariable || name == "CLASSPATH" {
			return ""
		}
		return env(name)
	})
}
