// The life of the main thread: booting, running the main method, and shutting down (JVMS 5.2 and 5.7).

package vm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/thread"
)

// failure is the exit status when the program cannot start, or when its main method throws.
const failure = 1

// toStderr tells the launcher where its messages go.
const toStderr = true

func (m *machine) run() (status int, err error) {
	t, err := m.start()
	if errors.Is(err, ErrReported) {
		return failure, nil
	} else if err != nil {
		return 0, err
	}
	uncaught := m.launch(t)
	if uncaught != nil {
		status = failure
	}
	m.threads.End(t, uncaught)
	if err := m.shutDown(); err != nil && !m.threads.Group.HasEnded() {
		_, _ = fmt.Fprintln(m.Stderr, "lungo warning: the shutdown hooks did not run:", err) // the status is still the program's
	}
	return status, nil
}

// launch has the JDK's launcher find the main class, or else print why not and exit. Then it calls the main method.
func (m *machine) launch(t *thread.Thread) error {
	u, o := m.u, m.Options
	helper, err := u.Require(t, "sun/launcher/LauncherHelper")
	if err != nil {
		return err
	}
	if done, err := m.inform(t, helper); done || err != nil {
		return err
	}
	m.seeksMain.Store(true)
	mirror, err := u.Call(t, helper.MethodNamed("checkAndLoadMain"), toStderr, int(o.Mode), m.mainName())
	if m.seeksMain.Store(false); err != nil {
		return err
	}
	mainClass := u.Reflected(mirror.Ref())
	if o.Action == options.DryRun {
		return nil
	}
	isStatic, takesArgs := m.mainKind(helper)

	m.startStress(t)
	if err := u.Initialize(t, mainClass); err != nil {
		return err
	}
	descriptor, args := "()V", []any(nil)
	if !isStatic {
		instance, err := m.instantiate(t, mainClass)
		if err != nil {
			return err
		}
		args = append(args, instance)
	}
	if takesArgs {
		array, err := u.NewArrayOf(t, u.String, len(o.Args), func(i int) (heap.Ref, error) { return u.NewString(t, o.Args[i]) })
		if err != nil {
			return err
		}
		descriptor, args = "([Ljava/lang/String;)V", append(args, array)
	}
	method, err := u.LookupMethod(t, nil, mainClass, "main", descriptor)
	if err == nil {
		_, err = u.Call(t, method, args...)
	}
	return err
}

// explainRefusal adds to what the JDK's launcher has printed, if it is that which ends the VM.
func (m *machine) explainRefusal() {
	if m.Options.Mode != options.ModeJar || !m.seeksMain.Swap(false) {
		return
	}
	if mistake := options.ManifestMistake(m.Options.Main); mistake != "" {
		_, _ = fmt.Fprintln(m.Stderr, mistake) // the status tells of the failure anyway
	}
}

// inform prints what the options ask the JDK's launcher for, and reports whether that is all there is to do.
func (m *machine) inform(t *thread.Thread, helper *class.Class) (done bool, err error) {
	u, o := m.u, m.Options
	if o.ShowSettings != "" {
		_, err = u.Call(t, helper.MethodNamed("showSettings"), toStderr, o.ShowSettings, o.InitialHeap, o.MaxHeap, o.StackSize)
	}
	switch {
	case err != nil:
	case o.Action == options.ListModules:
		_, err = u.Call(t, helper.MethodNamed("listModules"))
	case o.Action == options.DescribeModule:
		_, err = u.Call(t, helper.Method("describeModule", "(Ljava/lang/String;)V"), o.Described)
	}
	return o.Action != options.Run && o.Action != options.DryRun, err
}

// mainName is Options.Main, with the source launcher under the name that it has in this JDK.
func (m *machine) mainName() string {
	const renamed = "com/sun/tools/javac/launcher/SourceLauncher"
	if m.Options.Mode == options.ModeSource {
		if data, module, _ := m.u.Image.Class(renamed); data != nil {
			return module + "/" + strings.ReplaceAll(renamed, "/", ".")
		}
	}
	return m.Options.Main
}

// mainKind reads what the launcher has noted of the main method, if this JDK allows more than one kind.
func (m *machine) mainKind(helper *class.Class) (isStatic, takesArgs bool) {
	if f := helper.Field("isStaticMain"); f != nil {
		return m.u.Get(heap.Null, f).Bool(), !m.u.Get(heap.Null, helper.Field("noArgMain")).Bool()
	}
	const withoutArgs, notStatic = 1, 2
	var mainType int32
	if f := helper.Field("mainType"); f != nil {
		mainType = m.u.Get(heap.Null, f).Int()
	}
	return mainType&notStatic == 0, mainType&withoutArgs == 0
}

func (m *machine) instantiate(t *thread.Thread, c *class.Class) (thread.Handle, error) {
	constructor, err := m.u.LookupMethod(t, nil, c, "<init>", "()V")
	if err != nil {
		return thread.Handle{}, err
	}
	o, err := m.u.NewInstance(t, c)
	if err != nil {
		return thread.Handle{}, err
	}
	instance := t.Hold(o)
	_, err = m.u.Call(t, constructor, instance)
	return instance, err
}

// shutDown waits for the threads that are not daemons, and then runs the shutdown hooks.
func (m *machine) shutDown() error {
	t, err := m.threads.Attach("DestroyJavaVM", false)
	if err != nil {
		m.threads.AwaitNonDaemons(0)
		return err
	}
	t.Blocking(func() { m.threads.AwaitNonDaemons(1) })
	defer t.Block()
	return m.shutDownOn(t)
}

func (m *machine) shutDownOn(t *thread.Thread) error {
	if _, err := m.u.CallStatic(t, "java/lang/Shutdown", "shutdown", "()V"); err != nil {
		return m.u.Describe(t, err)
	}
	return nil
}
