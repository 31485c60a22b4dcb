package mmap

// synchronizeCaches makes every core's instruction fetch see what was stored from start to end.
func synchronizeCaches(start, end Addr)
