// What a snapshot takes on trust. Whatever is not listed here counts as depending on the process,
// so a JDK that these lists do not foresee gets a smaller snapshot or none, but not a wrong one.

package snapshot

import (
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
)

// Marker is in every value that the VM which is saved has instead of the process's own. None may be left in the heap.
const Marker = "/lungo-no-such-place"

// Platform returns what that VM is told of its platform, with names as lang.Config has them.
func Platform() map[string]string {
	return map[string]string{
		"user_name": Marker, "user_home": Marker, "user_dir": Marker, "java_io_tmpdir": Marker, "os_version": "1.0" + Marker,
		"display_language": "en", "display_country": "US", "format_language": "en", "format_country": "US",
		"file_encoding": "UTF-8", "native_encoding": "UTF-8", "stdin_encoding": "", "stdout_encoding": "", "stderr_encoding": "",
		"sun_stdout_encoding": "", "sun_stderr_encoding": "",
	}
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// isPersonal reports whether a property may differ between two processes that have no -D options.
func isPersonal(property string) bool {
	return strings.HasPrefix(property, "user.") || strings.HasSuffix(property, ".encoding") && property != "sun.jnu.encoding" ||
		among(property, "os.version java.io.tmpdir java.library.path java.class.path sun.java.command java.vm.info sun.management.compiler")
}

// isPure reports whether a native does the same in every process with the snapshot's key, and changes only what is saved.
func isPure(native *class.Method) bool {
	owner := native.Class.Name
	name := owner[strings.LastIndexByte(owner, '/')+1:]
	switch {
	case among(native.Name, "registerNatives initIDs") || !native.IsNative():
		return true
	case name == "Unsafe":
		return !strings.Contains(native.Name, "llocateMemory") && !among(native.Name, "park unpark getLoadAverage0")
	case name == "Object":
		return !strings.HasPrefix(native.Name, "wait")
	}
	return among(name, `AccessController Array AtomicLong BootLoader CDS Class ClassLoader ConstantPool Double Executable Finalizer Float
			MethodHandleNatives Module NativeConstructorAccessorImpl NativeMethodAccessorImpl DirectMethodHandleAccessor$NativeAccessor
			DirectConstructorHandleAccessor$NativeAccessor PhantomReference Reference Reflection StrictMath String StringUTF16 Throwable
			ContinuationSupport`) ||
		among(name+"."+native.Name, `System.arraycopy System.identityHashCode Runtime.availableProcessors Thread.holdsLock
			Thread.setPriority0 Thread.ensureMaterializedForStackWalk VM.initialize Signal.findSignal0`)
}

// isVouchedFor reports whether a class stays initialized whatever its initializer has done.
func isVouchedFor(c *class.Class) bool {
	return among(c.Name, strings.Join([]string{
		"java/lang/ref/Reference java/lang/ref/Finalizer",   // their threads are started again
		"jdk/internal/loader/ClassLoaders java/util/Locale", // Renew gives them the class path and the default locale
		"java/util/ImmutableCollections",                    // the time seeds the order of Set.of, which is unspecified
		"jdk/internal/module/ModuleBootstrap",               // the graph of modules rests on it
		"sun/util/locale/BaseLocale",                        // every Locale does
		"java/lang/invoke/MethodHandleStatics",              // it reads switches for debugging, and all method handles rest on it
	}, " "))
}

// isSwitch reports whether a property counts only if the command line sets it. These tune or trace what a
// snapshot keeps warm, so a program that sets one as it runs is too late.
func isSwitch(property string) bool {
	return strings.HasPrefix(property, "java.lang.invoke.") || strings.HasPrefix(property, "jdk.reflect.") || strings.HasPrefix(property, "sun.reflect.") ||
		among(property, "jdk.disableSerialConstructorChecks jdk.traceVirtualThreadLocals")
}

// isMemo reports whether a static field only remembers an answer that is the same in every process. Writes to it are kept.
func isMemo(f *class.Field) bool {
	return strings.HasPrefix(f.Class.Name, "java/lang/invoke/") || strings.HasPrefix(f.Class.Name, "sun/invoke/") ||
		among(f.String(), "java.lang.Class.reflectionFactory java.nio.charset.Charset.cache1 java.nio.charset.Charset.cache2")
}

// staticProperties is the class that copies some properties. Only reading a copy counts as using it.
const staticProperties = "jdk/internal/util/StaticProperty"

// isHarmless reports whether the reader of a static field learns nothing about the process from it.
// The properties are watched by name instead.
func isHarmless(f *class.Field) bool {
	return isMemo(f) || f.Class.Name == "jdk/internal/reflect/ReflectionFactory" || among(f.String(), `java.lang.System.props java.lang.System.security java.lang.System.allowSecurityManager
		jdk.internal.misc.VM.savedProps jdk.internal.misc.VM.initLevel jdk.internal.access.SharedSecrets.javaLangAccess
		java.lang.ref.SoftReference.clock jdk.internal.reflect.Reflection.methodFilterMap jdk.internal.reflect.Reflection.fieldFilterMap`) ||
		f.Class.Name == staticProperties && among(f.Name, "JAVA_HOME SUN_BOOT_LIBRARY_PATH OS_NAME OS_ARCH SUN_JNU_ENCODING JAVA_LOCALE_USE_OLD_ISO_CODES")
}
