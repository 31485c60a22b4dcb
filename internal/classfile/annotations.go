// Finding an annotation (JVMS 4.7.16). Format checking leaves annotations alone, so nothing here trusts them.

package classfile

// maxAnnotationDepth bounds the recursion on nested values.
const maxAnnotationDepth = 256

// HasAnnotation reports whether the member has a run-time visible annotation of the given type.
func (m *Member) HasAnnotation(descriptor string) bool {
	return m.Attributes().HasAnnotation(descriptor)
}

// HasAnnotation reports whether the table's owner has a run-time visible annotation of the given type.
func (a Attributes) HasAnnotation(descriptor string) bool {
	r, _ := a.open("RuntimeVisibleAnnotations")
	for range r.count(4) {
		if i := r.index(); a.pool.Tag(i) == TagUtf8 && a.pool.Utf8(i) == descriptor {
			return true
		}
		r.skipElements(0)
	}
	return false
}

// skipElements steps over the element-value pairs of an annotation.
func (r *reader) skipElements(depth int) {
	for n := r.count(5); n > 0 && !r.short; n-- {
		r.index()
		r.skipValue(depth)
	}
}

func (r *reader) skipValue(depth int) {
	if depth > maxAnnotationDepth {
		r.giveUp()
	}
	switch r.u1() {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z', 's', 'c':
		r.index()
	case 'e':
		r.bytes(4)
	case '@':
		r.index()
		r.skipElements(depth + 1)
	case '[':
		for n := r.count(3); n > 0 && !r.short; n-- {
			r.skipValue(depth + 1)
		}
	default:
		r.giveUp()
	}
}
