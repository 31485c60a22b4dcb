// Package nio implements the natives of java.nio: the file system of sun.nio.fs,
// and the channels and selectors of sun.nio.ch.
package nio

import (
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

// Register adds the natives of java.nio to r.
func Register(r *native.Registry) {
	mounts := new(mountTables)
	r.Add("sun/nio/fs/UnixNativeDispatcher", fileSystemMethods)
	r.Add("sun/nio/fs/UnixNativeDispatcher", attributeMethods)
	r.Add("sun/nio/fs/UnixNativeDispatcher", directoryMethods)
	r.Add("sun/nio/fs/UnixNativeDispatcher", mounts.methods)
	r.Add("sun/nio/fs/LinuxNativeDispatcher", mounts.methods)
	r.Add("sun/nio/fs/LinuxNativeDispatcher", copyMethods)
	r.Add("sun/nio/fs/UnixCopyFile", copyMethods)
	r.Add("sun/nio/fs/UnixFileSystem", copyMethods)
	r.Add("sun/nio/fs/LinuxWatchService", watchMethods)

	ch := &channels{fds: posix.NewDescriptors()}
	r.Add("sun/nio/ch/NativeThread", ch.threadMethods)
	r.Add("sun/nio/ch/IOUtil", ch.utilityMethods)
	r.Add("sun/nio/ch/FileKey", ch.fileKeyMethods)
	r.Add("java/nio/MappedMemoryUtils", mappedMemoryMethods)
	// Releases have moved these natives from class to class.
	for _, className := range []string{"FileDispatcherImpl", "UnixFileDispatcherImpl", "UnixDispatcher", "FileChannelImpl"} {
		r.Add("sun/nio/ch/"+className, ch.fileMethods)
	}

	s := &sockets{channels: ch, inet: socket.NewInetAddresses()}
	r.Add("sun/nio/ch/Net", s.netMethods)
	r.Add("sun/nio/ch/Net", s.optionMethods)
	r.Add("sun/nio/ch/SocketDispatcher", s.streamMethods)
	r.Add("sun/nio/ch/UnixAsynchronousSocketChannelImpl", asynchronousMethods)
	r.Add("sun/nio/ch/DatagramDispatcher", s.datagramDispatcherMethods)
	r.Add("sun/nio/ch/DatagramChannelImpl", s.datagramMethods)
	r.Add("sun/nio/ch/NativeSocketAddress", addressLayoutMethods)
	r.Add("sun/nio/ch/UnixDomainSockets", s.unixDomainMethods)
	r.Add("sun/nio/ch/InheritedChannel", inheritedMethods)
	r.Add("sun/nio/ch/EPoll", epollMethods)
	r.Add("sun/nio/ch/EventFD", eventMethods)
	r.Add("sun/nio/ch/PollSelectorImpl", pollMethods)
}
