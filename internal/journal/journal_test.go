package journal

import (
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/cache"
)

func newConfig(t *testing.T) Config {
	return Config{Folder: cache.Folder{Path: t.TempDir() + "/cache", Limit: 1 << 30}, Name: "app", Base: "base", Identity: 7}
}

// run has a journal told something, and enough else to be written.
func run(t *testing.T, config Config, tell func(*Journal)) {
	t.Helper()
	j := Open(config)
	tell(j)
	for i := range uint32(100) {
		j.Add(KeyOf(Counts, i, 0), func(e *Encoder) { PutList(e, make([]byte, chunkSize/30)) })
	}
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
}

func numbers(j *Journal, key Key) (all []int64) {
	for r := range j.Records(key) {
		Take[byte](&r)
		all = append(all, TakeList[int64](&r)...)
	}
	return all
}

func add(key Key, n int64) func(*Journal) {
	return func(j *Journal) {
		j.Add(key, func(e *Encoder) {
			Put(e, byte(1))
			PutList(e, []int64{n})
		})
	}
}

func TestRecordsComeNewestFirstUntilSpent(t *testing.T) {
	config, key := newConfig(t), Digest(Verified, []byte("a"))
	for n := range int64(3) {
		run(t, config, add(key, n))
	}
	j := Open(config)
	if got := numbers(j, key); !slices.Equal(got, []int64{2, 1, 0}) {
		t.Errorf("the records are %v", got)
	}
	if second := slices.Collect(j.Records(key))[1]; !second.Spend() || second.Spend() || !slices.Equal(numbers(j, key), []int64{2}) {
		t.Errorf("spending the second leaves %v", numbers(j, key))
	}
	if config.Identity++; Open(config).Has(key) {
		t.Error("a journal with another identity has been read")
	}
}

func TestAPlaceIsGivenOnce(t *testing.T) {
	config, key := newConfig(t), KeyOf(Profile, uint32(64), 0)
	run(t, config, func(j *Journal) { j.NotePlace(key, Metaspace, 1000, 24) })
	j := Open(config)
	_, tooLarge := j.Place(key, 25)
	at, found := j.Place(key, 24)
	if _, again := j.Place(key, 24); tooLarge || at != 1000 || !found || again || j.Reserved(Metaspace) != 1024 {
		t.Errorf("too large: %v, at %d, again: %v, reserved: %d", tooLarge, at, again, j.Reserved(Metaspace))
	}
}

func TestAnApplicationStartsFromTheBase(t *testing.T) {
	config, key := newConfig(t), KeyOf(MachineCode, uint32(8), 1)
	base := config
	base.Name = config.Base
	run(t, base, add(key, 1))
	run(t, config, add(key, 2))
	if own, shared := numbers(Open(config), key), numbers(Open(base), key); !slices.Equal(own, []int64{2, 1}) || len(shared) != 1 {
		t.Errorf("the application has %v, and the base %v", own, shared)
	}
}

func TestAJournalThatKeepsGrowingStartsOver(t *testing.T) {
	config, key := newConfig(t), KeyOf(MachineCode, uint32(8), 0)
	for n := range int64(maxGenerations + 2) {
		run(t, config, add(key, n))
	}
	if got := numbers(Open(config), key); !slices.Equal(got, []int64{maxGenerations + 1}) {
		t.Errorf("the records are %v", got)
	}
}

func TestLittleIsNotWorthAFile(t *testing.T) {
	config := newConfig(t)
	j := Open(config)
	add(1, 1)(j)
	if err := j.Close(); err != nil || Open(config).Has(1) {
		t.Errorf("it has been written, with error %v", err)
	}
}
