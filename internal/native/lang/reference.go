// java.lang.ref. The collector clears references and lists them, and the JDK's own threads do the rest.

package lang

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

const referenceClass, finalizerClass = "java/lang/ref/Reference", "java/lang/ref/Finalizer"

func (config *Config) registerReferences(r *native.Registry) {
	r.Add(referenceClass, config.referenceMethods)
	r.Add("java/lang/ref/PhantomReference", config.referenceMethods)
	r.Add(finalizerClass, func() native.Methods {
		return native.Methods{"isFinalizationEnabled()Z": yes(), "reportComplete(Ljava/lang/Object;)V": native.Nothing}
	})
}

func (config *Config) referenceMethods() native.Methods {
	collector, referent := config.Collector, config.Universe.Boot.Loaded(referenceClass).Field("referent").Offset
	return native.Methods{
		"refersTo0(Ljava/lang/Object;)Z": func(c *native.Call) error { return c.ReturnBool(c.Heap.Ref(c.This(), referent) == c.Ref(1)) },
		"clear0()V": func(c *native.Call) error {
			c.Heap.SetRef(c.This(), referent, heap.Null)
			return nil
		},
		"hasReferencePendingList()Z": func(c *native.Call) error { return c.ReturnBool(collector.HasPending()) },
		"waitForReferencePendingList()V": func(c *native.Call) error {
			collector.AwaitPending(c.T)
			return nil
		},
		"getAndClearReferencePendingList()Ljava/lang/ref/Reference;": func(c *native.Call) error { return c.ReturnRef(collector.TakePending()) },
	}
}
