// The natives that ask who is calling: for access checks, class loading and the security manager.

package lang

import (
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

func registerCallers(r *native.Registry) {
	r.Add("jdk/internal/reflect/Reflection", func() native.Methods {
		return native.Methods{"getCallerClass()Ljava/lang/Class;": getCallerClass}
	})
	r.Add("java/lang/SecurityManager", func() native.Methods {
		return native.Methods{"getClassContext()[Ljava/lang/Class;": getClassContext}
	})
	r.Add("java/security/AccessController", func() native.Methods {
		return native.Methods{
			"getStackAccessControlContext()Ljava/security/AccessControlContext;": getStackAccessControlContext,
			"getInheritedAccessControlContext()Ljava/security/AccessControlContext;": func(c *native.Call) error {
				return c.Return(c.U.Get(c.T.Self, c.U.Boot.Loaded("java/lang/Thread").Field("inheritedAccessControlContext")))
			},
			"getProtectionDomain(Ljava/lang/Class;)Ljava/security/ProtectionDomain;": func(c *native.Call) error {
				return c.ReturnRef(protectionDomain(c.U, c.Ref(0)))
			},
			"ensureMaterializedForStackWalk(Ljava/lang/Object;)V": native.Nothing,
		}
	})
}

// callers yields the methods on the stack, from the native itself outwards,
// without those that only relay a call for reflection or a method handle.
func callers(c *native.Call) iter.Seq[*class.Method] {
	return func(yield func(*class.Method) bool) {
		for f := range c.Stacks.Frames(c.T) {
			if !f.Method.IsRelay() && !yield(f.Method) {
				return
			}
		}
	}
}

// getCallerClass answers the caller-sensitive method that is next on the stack, which may itself be a relay.
func getCallerClass(c *native.Call) error {
	depth := 0
	for f := range c.Stacks.Frames(c.T) {
		switch {
		case depth == 1 && !f.Method.Has(class.CallerSensitive):
			return throw.New(throw.InternalError, "CallerSensitive annotation expected at frame 1")
		case depth > 1 && !f.Method.IsRelay():
			return c.ReturnClass(f.Method.Class)
		}
		depth++
	}
	return c.ReturnClass(c.U.Host)
}

func getClassContext(c *native.Call) error {
	methods := slices.DeleteFunc(slices.Collect(callers(c)), (*class.Method).IsNative)
	return c.ReturnNew(c.U.NewArrayOf(c.T, c.U.Class, len(methods), func(i int) (heap.Ref, error) {
		return c.U.MirrorOf(methods[i].Class), nil
	}))
}

// latestUserDefinedLoader returns the innermost loader on the stack that is not the JDK's own.
func latestUserDefinedLoader(c *native.Call) error {
	for m := range callers(c) {
		if loader := c.Heap.Root(m.Class.Loader.Object); loader != heap.Null {
			switch c.U.ClassOf(loader).Name {
			case "jdk/internal/loader/ClassLoaders$PlatformClassLoader", "jdk/internal/reflect/DelegatingClassLoader":
			default:
				return c.ReturnRef(loader)
			}
		}
	}
	return c.ReturnRef(heap.Null)
}

func protectionDomain(u *class.Universe, mirror heap.Ref) heap.Ref {
	return u.Get(mirror, u.Class.Field("protectionDomain")).Ref()
}

// A stackContext is what the stack says of the permissions in force.
type stackContext struct {
	domains           []thread.Handle
	privileged        bool
	privilegedContext thread.Handle
}

// findStackContext collects the protection domains on the stack, as far as the innermost doPrivileged.
func findStackContext(c *native.Call) (s stackContext) {
	const contextSlot, callerSlot = 1, 2 // of executePrivileged
	for f := range c.Stacks.Frames(c.T) {
		mirror := c.U.MirrorOf(f.Method.Class)
		if s.privileged = f.Method.Class == c.Method.Class && f.Method.Name == "executePrivileged"; s.privileged {
			mirror, s.privilegedContext = c.Stacks.Local(c.T, &f, callerSlot), c.T.Hold(c.Stacks.Local(c.T, &f, contextSlot))
		}
		if mirror != heap.Null && c.U.Reflected(mirror).Loader != c.U.Boot {
			domain := protectionDomain(c.U, mirror)
			if domain != heap.Null && !slices.ContainsFunc(s.domains, func(h thread.Handle) bool { return h.Ref() == domain }) {
				s.domains = append(s.domains, c.T.Hold(domain))
			}
		}
		if s.privileged {
			break
		}
	}
	return s
}

func getStackAccessControlContext(c *native.Call) error {
	u, s := c.U, findStackContext(c)
	var domains thread.Handle
	if len(s.domains) > 0 {
		domainClass := u.Boot.Loaded("java/security/ProtectionDomain")
		array, err := u.NewArrayOf(c.T, domainClass, len(s.domains), func(i int) (heap.Ref, error) { return s.domains[i].Ref(), nil })
		if err != nil {
			return err
		}
		domains = c.T.Hold(array)
	} else if s.privileged && s.privilegedContext.Ref() == heap.Null {
		return c.ReturnRef(heap.Null) // only the JDK's own code is involved
	}
	contextClass, err := u.Load(c.T, u.Boot, "java/security/AccessControlContext")
	if err != nil {
		return err
	}
	context, err := u.NewInstance(c.T, contextClass)
	if err != nil {
		return err
	}
	u.Set(context, contextClass.Field("context"), heap.RefValue(domains.Ref()))
	u.Set(context, contextClass.Field("privilegedContext"), heap.RefValue(s.privilegedContext.Ref()))
	u.Set(context, contextClass.Field("isPrivileged"), heap.BoolValue(s.privileged))
	u.Set(context, contextClass.Field("isAuthorized"), heap.BoolValue(true))
	return c.ReturnRef(context)
}
