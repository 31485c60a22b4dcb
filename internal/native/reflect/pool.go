// jdk.internal.reflect.ConstantPool, through which the JDK decodes annotations.

package reflect

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

const constantPoolClass = "jdk/internal/reflect/ConstantPool"

// newConstantPool returns a ConstantPool that passes the mirror of k to each of its natives.
func newConstantPool(c *native.Call, k *class.Class) (heap.Ref, error) {
	return build(c, constantPoolClass, func(b *builder) { b.mirror("constantPoolOop", k) })
}

func poolNatives() native.Methods {
	methods := []classfile.Tag{classfile.TagMethodref, classfile.TagInterfaceMethodref}
	members := append([]classfile.Tag{classfile.TagFieldref}, methods...)
	return native.Methods{
		"getSize0(Ljava/lang/Object;)I":   func(c *native.Call) error { return c.ReturnInt(int32(c.Class(1).File.Pool.Len())) },
		"getTagAt0(Ljava/lang/Object;I)B": onEntry(entry.tag),

		"getIntAt0(Ljava/lang/Object;I)I":                     onEntry(entry.bits32, classfile.TagInteger),
		"getFloatAt0(Ljava/lang/Object;I)F":                   onEntry(entry.bits32, classfile.TagFloat),
		"getLongAt0(Ljava/lang/Object;I)J":                    onEntry(entry.bits64, classfile.TagLong),
		"getDoubleAt0(Ljava/lang/Object;I)D":                  onEntry(entry.bits64, classfile.TagDouble),
		"getUTF8At0(Ljava/lang/Object;I)Ljava/lang/String;":   onEntry(entry.utf8, classfile.TagUtf8),
		"getStringAt0(Ljava/lang/Object;I)Ljava/lang/String;": onEntry(entry.constant, classfile.TagString),

		"getClassAt0(Ljava/lang/Object;I)Ljava/lang/Class;":                   onEntry(entry.constant, classfile.TagClass),
		"getClassAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/Class;":           onEntry(ifLoaded(entry.constant), classfile.TagClass),
		"getFieldAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Field;":           onEntry(entry.field, classfile.TagFieldref),
		"getFieldAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/reflect/Field;":   onEntry(ifLoaded(entry.field), classfile.TagFieldref),
		"getMethodAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Member;":         onEntry(entry.method, methods...),
		"getMethodAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/reflect/Member;": onEntry(ifLoaded(entry.method), methods...),

		"getClassRefIndexAt0(Ljava/lang/Object;I)I":                        onEntry(entry.classIndex, members...),
		"getMemberRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;":      onEntry(entry.memberInfo, members...),
		"getNameAndTypeRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;": onEntry(entry.nameAndType, classfile.TagNameAndType),
		"getNameAndTypeRefIndexAt0(Ljava/lang/Object;I)I":                  onEntry(entry.nameAndTypeIndex, append(members, classfile.TagInvokeDynamic)...),
	}
}

// An entry is a call that asks about one entry of a constant pool. Its methods give the answers.
type entry struct {
	*native.Call
	owner *class.Class
	pool  *classfile.Pool
	index classfile.Index
}

// checkEntry returns an error unless index is in range and, if any tags are given, has one of them.
func checkEntry(pool *classfile.Pool, index int32, tags ...classfile.Tag) error {
	switch {
	case index <= 0 || int(index) >= pool.Len():
		return illegalArgument("Constant pool index out of bounds")
	case len(tags) > 0 && !slices.Contains(tags, pool.Tag(classfile.Index(index))):
		return illegalArgument("Wrong type at constant pool index")
	}
	return nil
}

func onEntry(answer func(entry) error, tags ...classfile.Tag) native.Func {
	return func(c *native.Call) error {
		owner := c.Class(1)
		if err := checkEntry(&owner.File.Pool, c.Int(2), tags...); err != nil {
			return err
		}
		return answer(entry{c, owner, &owner.File.Pool, classfile.Index(c.Int(2))})
	}
}

// ifLoaded answers null where answer would have to load the class that the entry names.
func ifLoaded(answer func(entry) error) func(entry) error {
	return func(e entry) error {
		named := e.index
		if e.pool.Tag(named) != classfile.TagClass {
			named, _, _ = e.pool.Member(named)
		}
		if named != e.owner.File.This && e.owner.Loader.Loaded(e.pool.ClassName(named)) == nil {
			return e.ReturnRef(heap.Null)
		}
		return answer(e)
	}
}

func (e entry) tag() error    { return e.ReturnInt(int32(e.pool.Tag(e.index))) }
func (e entry) bits32() error { return e.Return(heap.Value(e.pool.Bits32(e.index))) }
func (e entry) bits64() error { return e.Return(heap.Value(e.pool.Bits64(e.index))) }
func (e entry) utf8() error   { return e.ReturnNew(intern(e.Call, e.pool.Utf8(e.index))) }

func (e entry) constant() error {
	root, err := e.U.ResolveConstant(e.T, e.owner, e.index)
	return e.ReturnNew(e.Heap.Root(root), err)
}

func (e entry) field() error {
	f, err := e.U.ResolveField(e.T, e.owner, e.index)
	if err != nil {
		return err
	}
	return e.ReturnNew(newField(e.Call, f))
}

func (e entry) method() error {
	_, m, err := e.U.ResolveMethod(e.T, e.owner, e.index)
	if err != nil {
		return err
	}
	return e.ReturnNew(newExecutable(e.Call, m))
}

func (e entry) classIndex() error {
	index, _, _ := e.pool.Member(e.index)
	return e.ReturnInt(int32(index))
}

// nameAndTypeIndex returns the first NameAndType entry that says what this entry's own does.
func (e entry) nameAndTypeIndex() error {
	var name, descriptor string
	if e.pool.Tag(e.index) == classfile.TagInvokeDynamic {
		_, name, descriptor = e.pool.Dynamic(e.index)
	} else {
		_, name, descriptor = e.pool.Member(e.index)
	}
	for i := classfile.Index(1); ; i++ {
		if e.pool.Tag(i) != classfile.TagNameAndType {
			continue
		}
		if n, d := e.pool.NameAndType(i); n == name && d == descriptor {
			return e.ReturnInt(int32(i))
		}
	}
}

func (e entry) memberInfo() error {
	index, name, descriptor := e.pool.Member(e.index)
	return e.ReturnNew(internAll(e.Call, e.pool.ClassName(index), name, descriptor))
}

func (e entry) nameAndType() error {
	name, descriptor := e.pool.NameAndType(e.index)
	return e.ReturnNew(internAll(e.Call, name, descriptor))
}
