// Typed access to memory that Go's collector does not manage.

package mmap

import "unsafe"

// An Addr is an absolute address outside Go's heap.
type Addr uintptr

func (a Addr) pointer() unsafe.Pointer { return unsafe.Add(nil, a) }

// At views the memory at a as a T, which must hold no Go pointers.
// It may be a slice that a host has lent to Java, which the race detector's checks would take for a mistake.
//
//go:nocheckptr
func At[T any](a Addr) *T { return (*T)(unsafe.Add(nil, a)) }

// Slice views the memory at a as n values of T, which must hold no Go pointers.
func Slice[T any](a Addr, n int) []T { return unsafe.Slice(At[T](a), n) }

// AddrOf is the inverse of At.
func AddrOf[T any](p *T) Addr { return Addr(uintptr(unsafe.Pointer(p))) }

// SizeOf returns the size of a T in bytes.
func SizeOf[T any]() uintptr {
	var zero T
	return unsafe.Sizeof(zero)
}

// BytesOf views *p, which must hold no Go pointers, as bytes.
func BytesOf[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// BytesOfAll is BytesOf for a slice.
func BytesOfAll[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*SizeOf[T]())
}

// AlignOf returns the alignment of a T.
func AlignOf[T any]() uintptr {
	var zero T
	return unsafe.Alignof(zero)
}
