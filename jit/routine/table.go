// Which methods have routines.

package routine

// A declaration describes a routine. The zero one is none.
type declaration struct {
	effect Effect
	emit   func(*coder)
	needs  func(*coder) bool // what it takes of the processor or the JDK, if anything
}

// declarationsOf returns a function that finds the routines of a class by name and descriptor, or nil.
func declarationsOf(className string) func(method string) declaration {
	switch className {
	case "java/lang/System":
		return only("arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V", declaration{WritesElements, arrayCopy, nil})
	case "java/lang/Math":
		return mathRoutine
	case "java/lang/StrictMath":
		return strictMathRoutine
	case "java/lang/Object":
		return only("clone()Ljava/lang/Object;", declaration{Allocates, clone, nil})
	case "java/lang/reflect/Array":
		return only("newArray(Ljava/lang/Class;I)Ljava/lang/Object;", declaration{Allocates, newArray, nil})
	case "java/lang/Class":
		return only("isAssignableFrom(Ljava/lang/Class;)Z", declaration{Reads, isAssignable, nil})
	}
	return nil
}

func only(wanted string, d declaration) func(string) declaration {
	return func(method string) declaration {
		if method != wanted {
			return declaration{}
		}
		return d
	}
}
