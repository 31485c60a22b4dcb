// Package io implements the natives of java.io.
package io

import (
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// Register adds the natives of java.io to r.
func Register(r *native.Registry) {
	files := &files{descriptors: posix.NewDescriptors(), appending: posix.NewField("java/io/FileDescriptor", "append")}
	r.Add("java/io/FileDescriptor", files.descriptorMethods)
	r.Add("java/io/FileCleanable", cleanableMethods)
	for className, methods := range map[string]func(stream) native.Methods{
		"java/io/FileInputStream":  stream.inputMethods,
		"java/io/FileOutputStream": stream.outputMethods,
		"java/io/RandomAccessFile": stream.randomAccessMethods,
	} {
		r.Add(className, func() native.Methods { return methods(stream{files, posix.NewField(className, "fd")}) })
	}
	r.Add("java/io/UnixFileSystem", fileSystemMethods)
	r.Add("java/io/Console", consoleMethods)
	r.Add("jdk/internal/io/JdkConsoleImpl", consoleMethods)
}
