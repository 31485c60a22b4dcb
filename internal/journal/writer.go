// Writing the next file: the old records and then the new ones, on another core while the program runs.
// Only the last few records and the index are left for the end.

package journal

import (
	"cmp"
	"sync"

	"github.com/lungo-vm/lungo/internal/cache"
)

const (
	// chunkSize is the least that is worth a write, or a file.
	chunkSize = 128 << 10
	// A run must add this part of what there is, or copying that would cost more than it gains.
	growthShare = 16
	// A file takes no more past these. Most of it is then likely to be out of date, so it makes way for a new one.
	maxSize, maxGenerations = 64 << 20, 8
	// maxEntries bounds the memory of a run that defines classes without end.
	maxEntries = 1 << 19
)

// An entryList grows by blocks, since copying it would leave several times its size in garbage.
type entryList [][]entry

const blockEntries = 512

func (l *entryList) add(e entry) {
	if n := len(*l); n == 0 || len((*l)[n-1]) == blockEntries {
		*l = append(*l, make([]entry, 0, blockEntries))
	}
	last := &(*l)[len(*l)-1]
	*last = append(*last, e)
}

// A writer is guarded by Journal.mu.
type writer struct {
	Config
	isNew bool // there is no file of that name

	entries entryList
	ends    [areaCount]uint32
	pending Encoder
	flushed int // where pending starts in the file

	flushing bool
	flushes  sync.WaitGroup
	spare    []byte
	// These belong to the flush that is running, if one is.
	draft *cache.Draft
	err   error
}

func (j *Journal) hasGrown() bool {
	return j.flushed+len(j.pending.bytes)-len(j.old.records) >= max(chunkSize, len(j.old.records)/growthShare)
}

func (j *Journal) isWornOut() bool {
	return j.old.damaged.Load() || j.old.generation >= maxGenerations || len(j.old.records) >= maxSize
}

// considerFlush needs j.mu.
func (j *Journal) considerFlush() {
	if len(j.pending.bytes) < chunkSize || !j.hasGrown() || j.flushing {
		return
	}
	if j.isWornOut() || j.flushed >= maxSize || len(j.entries) >= maxEntries/blockEntries {
		j.recording.Store(false)
		return
	}
	chunk := j.pending.bytes
	j.pending.bytes, j.flushed, j.flushing = j.spare, j.flushed+len(chunk), true
	j.flushes.Go(func() {
		j.flush(chunk)
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.spare, j.flushing = chunk[:0], false; j.err != nil {
			j.recording.Store(false)
		}
	})
}

func (j *Journal) flush(chunks ...[]byte) {
	if j.draft == nil && j.err == nil {
		j.draft, j.err = j.Folder.Draft(j.Name)
		chunks = append([][]byte{j.old.records}, chunks...)
	}
	if j.err == nil {
		j.err = j.draft.Append(chunks...)
	}
}

// Stop ends the recording. What has been recorded is still written by Close.
func (j *Journal) Stop() {
	if j != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.recording.Store(false)
	}
}

// Close ends the recording, and replaces the file if the run has added enough. The journal can still be read.
func (j *Journal) Close() error {
	if j == nil {
		return nil
	}
	j.Stop()
	j.flushes.Wait()
	j.mu.Lock()
	defer j.mu.Unlock()
	err := j.finish()
	if j.draft != nil {
		err = cmp.Or(err, j.draft.Close())
	}
	j.entries, j.pending.bytes, j.spare, j.draft, j.flushed = nil, nil, nil, nil, len(j.old.records)
	return err
}

func (j *Journal) finish() error {
	switch {
	case j.old.damaged.Load() && j.isNew:
		return j.Folder.Remove(j.Base)
	case j.old.damaged.Load(), j.hasGrown() && j.isWornOut():
		return j.Folder.Remove(j.Name)
	case !j.hasGrown():
		return nil
	}
	t := trailer{identity: j.Identity, ends: j.ends, generation: j.old.generation + 1, recordBytes: uint32(j.flushed + len(j.pending.bytes))}
	if j.flush(j.pending.bytes, encodeIndex(t, append(j.entries, j.old.index)...)); j.err != nil {
		return j.err
	}
	return j.draft.Publish()
}
