// What each VM may know before a run: lungo's cache, and HotSpot's AOT cache.

package bench

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// withCache returns lungo with a cache of its own in scratch, which has the snapshot of the JDK and nothing else.
func (p *Plan) withCache(ctx context.Context, scratch string, out capture) (VM, error) {
	vm := p.Lungo
	vm.cache = filepath.Join(scratch, "cache")
	if _, err := vm.run(ctx, nil, []string{"-Xshare:dump"}, p.Timeout, out); err != nil {
		return vm, fmt.Errorf("%s -Xshare:dump: %w", vm.Path, err)
	}
	return vm, nil
}

// forget removes the journals of applications, so that the next run is a first one.
func (vm VM) forget() error {
	if vm.cache == "" {
		return nil
	}
	folder := filepath.Join(vm.cache, "lungo", "vm")
	entries, _ := os.ReadDir(folder) // there is none with -Xshare:off
	var err error
	for _, entry := range entries {
		if isJournal, _ := filepath.Match("app-*", entry.Name()); isJournal {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// rehearse makes the runs of a comparison that are not timed.
func (r *runner) rehearse(ctx context.Context, c *Comparison, args []string) error {
	if err := r.lungo.forget(); err != nil {
		return err
	}
	if i := slices.Index(args, "-cp"); r.PeerAOT && i >= 0 && i+1 < len(args) {
		var err error
		if args[i+1], err = r.asJars(args[i+1]); err != nil {
			return err
		}
	}
	if r.Repeat {
		if _, err := r.start(ctx, c, r.lungo, c.Lungo.Flags, args); err != nil {
			return fmt.Errorf("lungo: %w", err)
		}
	}
	if r.PeerAOT {
		file := filepath.Join(r.scratch, "hotspot.aot")
		if _, err := r.start(ctx, c, r.Peer, append(c.Peer.Flags, "-XX:AOTCacheOutput="+file), args); err != nil {
			return fmt.Errorf("training HotSpot: %w", err)
		}
		c.Peer.Flags = append(c.Peer.Flags, "-XX:AOTCache="+file, "-XX:AOTMode=on")
	}
	return nil
}

// asJars returns a class path with a jar in place of each folder, which HotSpot's AOT cache does not take.
func (r *runner) asJars(classPath string) (string, error) {
	entries := filepath.SplitList(classPath)
	for i, entry := range entries {
		if info, err := os.Stat(entry); err != nil || !info.IsDir() {
			continue
		}
		var jar bytes.Buffer
		w := zip.NewWriter(&jar)
		entries[i] = filepath.Join(r.scratch, fmt.Sprintf("classes%d.jar", i))
		if err := cmp.Or(w.AddFS(os.DirFS(entry)), w.Close(), os.WriteFile(entries[i], jar.Bytes(), 0o600)); err != nil {
			return "", err
		}
	}
	return strings.Join(entries, string(os.PathListSeparator)), nil
}
