// What a java.lang.Class says of itself.

package reflect

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

// self returns the class that the receiver stands for, or the first argument of a static native.
func self(c *native.Call) *class.Class { return c.U.Reflected(c.This()) }

func classNatives() native.Methods {
	return native.Methods{
		"forName0(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;": forName,
		"forName0(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;":                  forName,
		"getPrimitiveClass(Ljava/lang/String;)Ljava/lang/Class;":                                 primitiveClass,

		"isAssignableFrom(Ljava/lang/Class;)Z": isAssignableFrom,
		"isRecord0()Z":                         func(c *native.Call) error { return c.ReturnBool(isRecord(self(c))) },
		"getClassAccessFlagsRaw0()I":           accessFlags,
		"getClassFileVersion0()I":              classFileVersion,
		"initClassName()Ljava/lang/String;":    initClassName,
		"getInterfaces0()[Ljava/lang/Class;":   func(c *native.Call) error { return c.ReturnNew(c.U.NewMirrors(c.T, self(c).Interfaces)) },

		"getSigners()[Ljava/lang/Object;":  signers,
		"setSigners([Ljava/lang/Object;)V": setSigners,
		"getProtectionDomain0()Ljava/security/ProtectionDomain;": func(c *native.Call) error {
			return c.ReturnRef(c.U.ProtectionDomain(self(c))) // an array class has none
		},

		"getGenericSignature0()Ljava/lang/String;": fromFile(func(c *native.Call, k *class.Class) (heap.Ref, error) {
			return genericSignature(c, k.File.Attributes)
		}),
		"getRawAnnotations()[B":                                classAttribute(annotations),
		"getRawTypeAnnotations()[B":                            classAttribute(typeAnnotations),
		"getConstantPool()Ljdk/internal/reflect/ConstantPool;": fromFile(newConstantPool),
	}
}

func reflectionNatives() native.Methods {
	return native.Methods{
		"getClassAccessFlags(Ljava/lang/Class;)I":           accessFlags,
		"areNestMates(Ljava/lang/Class;Ljava/lang/Class;)Z": areNestmates,
	}
}

func serializationNatives() native.Methods {
	return native.Methods{
		"initNative()V": native.Nothing,
		"hasStaticInitializer(Ljava/lang/Class;)Z": func(c *native.Call) error {
			k := self(c)
			// HotSpot asks through JNI, which initializes the class on the way.
			if err := c.U.Initialize(c.T, k); err != nil {
				return err
			}
			return c.ReturnBool(k.Method("<clinit>", "()V") != nil)
		},
	}
}

// fromFile makes a native of a question about a class file. For arrays and primitive types, it returns null.
func fromFile(answer func(*native.Call, *class.Class) (heap.Ref, error)) native.Func {
	return func(c *native.Call) error {
		if k := self(c); k.File != nil {
			return c.ReturnNew(answer(c, k))
		}
		return c.ReturnRef(heap.Null)
	}
}

func classAttribute(name string) native.Func {
	return fromFile(func(c *native.Call, k *class.Class) (heap.Ref, error) {
		return attributeBytes(c, k.File.Attributes, name)
	})
}

func forName(c *native.Call) error {
	if err := c.NonNull(0); err != nil {
		return err
	}
	given := c.U.SymbolOf(c.Ref(0))
	if strings.Contains(given, "/") {
		return throw.New(throw.ClassNotFoundException, c.Text(0))
	}
	loader, err := c.U.LoaderOf(c.Ref(2))
	if err != nil {
		return err
	}
	name := withSlashes(given)
	k := loader.Loaded(name)
	if k == nil && isAskedFor(name) {
		k, err = c.U.Find(c.T, loader, name)
	}
	switch {
	case err != nil:
	case k == nil:
		err = classNotFound(c, withSlashes(c.Text(0)))
	case c.Bool(1):
		err = c.U.Initialize(c.T, k)
	}
	if err != nil {
		return err
	}
	return c.ReturnClass(k)
}

// isAskedFor reports whether HotSpot would put name to a loader. It overlooks a separator at the end.
func isAskedFor(name string) bool {
	return classfile.ValidClassName(name) || name != "" && name[0] != '[' && classfile.ValidClassName(strings.TrimSuffix(name, "/"))
}

// classNotFound has name as its message even if that is empty, which package throw takes for none.
func classNotFound(c *native.Call, name string) error {
	if name != "" {
		return throw.New(throw.ClassNotFoundException, name)
	}
	exception, err := c.U.Construct(c.T, string(throw.ClassNotFoundException), "(Ljava/lang/String;)V", name)
	if err != nil {
		return err
	}
	return c.T.Throw(exception)
}

func primitiveClass(c *native.Call) error {
	name := c.Text(0)
	for _, kind := range []classfile.Kind(class.PrimitiveKinds + "V") {
		if kind.String() == name {
			return c.ReturnClass(c.U.Primitive(kind))
		}
	}
	return throw.New(throw.ClassNotFoundException, name)
}

func isAssignableFrom(c *native.Call) error {
	if err := c.NonNull(1); err != nil {
		return err
	}
	if _, err := c.U.CheckSubtype(c.Class(1), self(c)); err != nil { // so that the routine finds the answer next time
		return err
	}
	return c.ReturnBool(c.U.IsAssignable(c.Ref(1), c.This()))
}

func isRecord(k *class.Class) bool {
	return k.Super != nil && k.Super.Name == "java/lang/Record" && k.Flags.Is(classfile.Final) && factsOf(k).hasComponents
}

func accessFlags(c *native.Call) error { return c.ReturnInt(int32(self(c).Flags)) }

func classFileVersion(c *native.Call) error {
	file := self(c).Element().File
	if file == nil {
		file = c.U.Object.File // a primitive type is as new as the JDK
	}
	return c.ReturnInt(int32(file.Minor)<<16 | int32(file.Major))
}

func initClassName(c *native.Call) error {
	name, err := intern(c, self(c).String())
	if err == nil {
		c.U.Set(c.This(), c.Own("name"), heap.RefValue(name))
	}
	return c.ReturnNew(name, err)
}

// signers returns a copy, which the caller is free to change.
func signers(c *native.Call) error {
	stored := c.T.Hold(c.U.Get(c.This(), c.Own("signers")).Ref())
	if stored.Ref() == heap.Null {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnNew(c.U.NewArrayOf(c.T, c.U.ClassOf(stored.Ref()).Component, c.Heap.Length(stored.Ref()), func(i int) (heap.Ref, error) {
		return c.Heap.Element(stored.Ref(), i), nil
	}))
}

func setSigners(c *native.Call) error {
	if self(c).File != nil {
		c.U.Set(c.This(), c.Own("signers"), c.Arg(1))
	}
	return nil
}
