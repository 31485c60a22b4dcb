// Malformed classes, and the messages that they get.

package classfile

import (
	"errors"
	"strings"
	"testing"
)

var malformed = []struct {
	want  string // with "@" for " in class file T"
	build func(b *builder)
}{
	{"Unknown constant tag 2@", func(b *builder) { b.constant(2) }},
	{"Unknown constant tag 19@", func(b *builder) { b.constant(TagModule, 1) }},
	{"Class file version does not support constant tag 16@", func(b *builder) { b.major = Java6; b.constant(TagMethodType, 1) }},
	{"Illegal UTF8 string in constant pool@", func(b *builder) { b.utf8("a\x00") }},
	{"Illegal UTF8 string in constant pool@", func(b *builder) { b.utf8("😀") }},
	{"Illegal UTF8 string in constant pool@", func(b *builder) { b.utf8("\xc1\x81") }},
	{"Invalid constant pool index 99@", func(b *builder) { b.constant(TagString, 99) }},
	{`Illegal class name "a.b"@`, func(b *builder) { b.class("a.b") }},
	{`Illegal method name "a<" in class T`, func(b *builder) { b.ref(TagMethodref, "a<", "()V") }},
	{`Field "f" in class T has illegal signature "()V"`, func(b *builder) { b.ref(TagFieldref, "f", "()V") }},
	{`Method "m" in class T has illegal signature "I"`, func(b *builder) { b.ref(TagMethodref, "m", "I") }},
	{`Method "<init>" in class T has illegal signature "()I"`, func(b *builder) { b.ref(TagMethodref, "<init>", "()I") }},
	{"Bad method name at constant pool index 5@", func(b *builder) { b.ref(TagMethodref, "<clinit>", "()V") }},
	{"Bad method handle kind at constant pool index 5@", func(b *builder) { b.constant(TagMethodHandle, RefKind(10), 1) }},
	{"Bad constructor name at constant pool index 5@", func(b *builder) {
		b.constant(TagMethodHandle, RefNewInvokeSpecial, b.ref(TagMethodref, "m", "()V"))
	}},
	{"Missing BootstrapMethods attribute@", func(b *builder) { b.constant(TagDynamic, 0, b.nameAndType("c", "I")) }},
	{"T is not a class because access_flag ACC_MODULE is set", func(b *builder) { b.flags = Module }},
	{"T is not a class because access_flag ACC_MODULE is set", func(b *builder) { b.classAttribute("InnerClasses", 1, b.this, 0, 0, Module) }},
	{`Illegal class name "a b"@`, func(b *builder) { b.major = Java4; b.class("é/$1"); b.class("a b") }},
	{`Illegal method name "1a" in class T`, func(b *builder) { b.major = Java4; b.ref(TagMethodref, "1a", "()V") }},
	{`Field "f" in class T has illegal signature "[La-b;"`, func(b *builder) { b.major = Java4; b.ref(TagFieldref, "f", "[La-b;") }},
	{"Illegal class modifiers in class T: 0x410", func(b *builder) { b.flags = Abstract | Final }},
	{"Invalid superclass index 0@", func(b *builder) { b.super = 0 }},
	{"Interfaces must have java.lang.Object as superclass@", func(b *builder) {
		b.flags, b.super = Interface|Abstract, b.class("java/lang/Number")
	}},
	{`Duplicate interface name "java/io/Serializable"@`, func(b *builder) {
		b.interfaces = []Index{b.class("java/io/Serializable"), b.class("java/io/Serializable")}
	}},
	{"Illegal field modifiers in class T: 0x50", func(b *builder) { b.field(Final|Volatile, "f", "I") }},
	{`Field "f" in class T has illegal signature "V"`, func(b *builder) { b.field(0, "f", "V") }},
	{`Duplicate field name "f" with signature "I"@`, func(b *builder) { b.field(0, "f", "I"); b.field(Static, "f", "I") }},
	{"Inconsistent constant value type@", func(b *builder) {
		b.field(Static, "f", "J", b.attribute("ConstantValue", b.constant(TagInteger, int32(1))))
	}},
	{"Method m in class T has illegal modifiers: 0x402", func(b *builder) { b.major = Java4; b.method(Private|Abstract, "m", "()V") }},
	{"Method <clinit> is not static@", func(b *builder) { b.method(0, "<clinit>", "()V", b.code(nil)) }},
	{"Too many arguments in method signature@", func(b *builder) { b.method(Native, "m", "("+strings.Repeat("I", 255)+")V") }},
	{"Absent Code attribute in method that is not native or abstract@", func(b *builder) { b.method(0, "m", "()V") }},
	{"Code attribute in native or abstract methods@", func(b *builder) { b.method(Native, "m", "()V", b.code(nil)) }},
	{"Multiple Code attributes@", func(b *builder) { b.method(0, "m", "()V", b.code(nil), b.code(nil)) }},
	{"Arguments can't fit into locals@", func(b *builder) { b.method(0, "m", "(J)V", b.code(nil)) }},
	{"Illegal exception table range@", func(b *builder) { b.method(0, "m", "()V", b.code([]Handler{{0, 5, 0, 0}})) }},
	{"Illegal exception table handler@", func(b *builder) { b.method(0, "m", "()V", b.code([]Handler{{0, 4, 4, 0}})) }},
	{"Invalid pc in LineNumberTable@", func(b *builder) {
		b.method(0, "m", "()V", b.code(nil, b.attribute("LineNumberTable", 1, 4, 1)))
	}},
	{"Duplicated LocalVariableTable attribute entry for 'v'@", func(b *builder) { b.variables([]int{4, 4}, nil) }},
	{"Duplicated LocalVariableTypeTable attribute entry for 'v'@", func(b *builder) { b.variables([]int{4}, []int{4, 4}) }},
	{"LVTT entry for 'v' does not match any LVT entry@", func(b *builder) { b.variables([]int{4, 2}, []int{2, 3}) }},
	{"Wrong SourceFile attribute length@", func(b *builder) { b.classAttribute("SourceFile", 1, 1) }},
	{"Class is both outer and inner class@", func(b *builder) { b.classAttribute("InnerClasses", 1, b.this, b.this, 0, 0) }},
	{"Conflicting NestMembers and NestHost attributes@", func(b *builder) {
		b.classAttribute("NestMembers", 0)
		b.classAttribute("NestHost", b.super)
	}},
}

func wantError[E error](t *testing.T, data []byte, want string) {
	t.Helper()
	_, err := Parse(data, Options{Name: "T", MaxVersion: Java17, Identifiers: true})
	if _, ok := errors.AsType[E](err); !ok || err.Error() != want {
		t.Errorf("got %T %v, want %s", err, err, want)
	}
}

func TestMalformed(t *testing.T) {
	for _, test := range malformed {
		b := newBuilder()
		test.build(b)
		wantError[*FormatError](t, b.bytes(), strings.Replace(test.want, "@", " in class file T", 1))
	}
	wantError[*FormatError](t, []byte("public class T {}"), "Incompatible magic value 1886741100 in class file T")
	wantError[*FormatError](t, append(newBuilder().bytes(), 0), "Extra bytes at the end of class file T")
}

func TestVersions(t *testing.T) {
	version := func(major, minor uint16) []byte {
		b := newBuilder()
		b.major, b.minor = major, minor
		return b.bytes()
	}
	wantError[*VersionError](t, version(65, 0), "T has been compiled by a more recent version of the Java Runtime "+
		"(class file version 65.0), this version of the Java Runtime only recognizes class file versions up to 61.0")
	wantError[*VersionError](t, version(44, 0), "T (class file version 44.0) was compiled with an invalid major version")
	wantError[*VersionError](t, version(56, 1), "T (class file version 56.1) was compiled with an invalid non-zero minor version")
	wantError[*VersionError](t, version(60, previewMinor), "T (class file version 60.65535) was compiled with preview features "+
		"that are unsupported. This version of the Java Runtime only recognizes preview features for class file version 61.65535")
	wantError[*VersionError](t, version(61, previewMinor),
		"Preview features are not enabled for T (class file version 61.65535). Try running with '--enable-preview'")
	if _, err := Parse(version(61, previewMinor), Options{MaxVersion: Java17, Preview: true}); err != nil {
		t.Error(err)
	}
}
