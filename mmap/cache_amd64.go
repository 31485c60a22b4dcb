package mmap

// synchronizeCaches has nothing to do: instruction fetch sees every store.
func synchronizeCaches(start, end Addr) {}
