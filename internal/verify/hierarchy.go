// The questions that need other classes: assignment, merging and protected access.
// A program can see which classes are loaded, and may lack some, so none is loaded before the answer depends on it.

package verify

func (v *verifier) load(t vtype) Class {
	c := &v.classes[t.number()]
	if c.loaded == nil {
		loaded, err := v.Load(c.name)
		if err != nil {
			panic(refusal{fatal: err})
		}
		c.loaded = loaded
	}
	return c.loaded
}

func isSubclass(c, super Class) bool {
	for c != nil && c != super {
		c = c.Super()
	}
	return c != nil
}

// assignable reports whether a value of type from may be used as one of type to.
func (v *verifier) assignable(from, to vtype) bool {
	return from == to || v.widens(from, to)
}

// widens is assignable for types that differ. Any class passes for an interface, since calls check that as they run.
func (v *verifier) widens(from, to vtype) bool {
	switch {
	case to == top:
		return true
	case to == anyReference:
		return from.isReference() || from.isUninitialized()
	case !from.isReference() || !to.isReference() || to == null:
		return false
	case from == null || to == object:
		return true
	case v.inferring:
		return v.widensByInference(from, to)
	case to.isArray():
		return from.isArray() && v.widens(from-dimension, to-dimension)
	case v.load(to).IsInterface():
		return !from.isArray() || holdsArrays(to)
	}
	return !from.isArray() && isSubclass(v.load(from), v.load(to))
}

// holdsArrays reports whether t is one of the interfaces that arrays implement.
func holdsArrays(t vtype) bool { return t == cloneable || t == serializable }

// ofReferences returns t, or for an array of primitives the nearest supertype whose elements are objects.
func ofReferences(t vtype) vtype {
	if t.element().is(named) {
		return t
	}
	return object + vtype(t.dimensions()-1)*dimension
}

// widensByInference differs in letting an array of primitives pass for any interface, and in what it loads.
func (v *verifier) widensByInference(from, to vtype) bool {
	if from.isArray() && holdsArrays(to) {
		return true
	}
	if from = ofReferences(from); !to.element().is(named) || from.dimensions() < to.dimensions() {
		return false
	}
	deeper := from.dimensions() > to.dimensions()
	switch from, to = from.element(), to.element(); {
	case deeper:
		return to == object || holdsArrays(to)
	case from == to || to == object || v.load(to).IsInterface():
		return true
	}
	return from != object && isSubclass(v.load(from), v.load(to))
}

// join returns the nearest common supertype of a and b, with Object for interfaces.
func (v *verifier) join(a, b vtype) vtype {
	switch {
	case a == b:
		return a
	case !a.isReference() || !b.isReference():
		return top
	case a == null || b == object || a.isArray() && holdsArrays(b):
		return b
	case b == null || a == object || b.isArray() && holdsArrays(a):
		return a
	case a.isArray() || b.isArray():
		return v.joinArrays(ofReferences(a), ofReferences(b))
	case v.load(b).IsInterface() || v.load(a).IsInterface():
		return object
	}
	common := v.load(a)
	for !isSubclass(v.load(b), common) {
		common = common.Super()
	}
	t := v.typeNamed(common.Name())
	if c := &v.classes[t.number()]; c.loaded == nil {
		c.loaded = common
	}
	return t
}

func (v *verifier) joinArrays(a, b vtype) vtype {
	if a.dimensions() > b.dimensions() {
		a, b = b, a
	}
	switch dimensions := a - a.element(); {
	case a.dimensions() == b.dimensions():
		return dimensions + v.join(a.element(), b.element())
	case holdsArrays(a.element()):
		return a
	default:
		return dimensions + object
	}
}

// isSuperclass reports whether t has the name of a proper superclass of the subject.
func (v *verifier) isSuperclass(t vtype) bool {
	if t.is(named) && t != v.this {
		for c := v.Class().Super(); c != nil; c = c.Super() {
			if c.Name() == v.classes[t.number()].name {
				return true
			}
		}
	}
	return false
}

func (v *verifier) isDirectSuperclass(t vtype) bool {
	return t.is(named) && v.classes[t.number()].name == v.file.Super
}

// checkProtected applies JVMS 4.10.1.8: a protected member of a superclass
// in another package may be used only on instances of the subject.
func (v *verifier) checkProtected(m *member, receiver vtype, broken rule) {
	switch {
	case receiver == v.this || !v.isSuperclass(m.class) || !v.IsProtected(v.load(m.class), m.name, m.descriptor):
	case receiver.isArray() && m.class == object && m.name == "clone": // public, in arrays
	case receiver == object && !v.inferring, !v.assignable(receiver, v.this): // Object must not pass for an interface here
		v.mismatch(broken, receiver, v.this, v.in.Op)
	}
}
