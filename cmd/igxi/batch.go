package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sortie/sortie/assets/vfs"
)

// A job is one file of a batch.
type job struct {
	input, output string
	bytes         int64
}

// convertFolder makes every texture in a hidden folder, and moves them into
// place only when all are made.
func convertFolder(ctx context.Context, from, to string, r recipe, bar *progress) error {
	jobs, err := findJobs(from, to)
	if err != nil {
		return err
	}
	guard := vfs.Guard{MakesFolders: true}
	for _, j := range jobs {
		guard.Reads("the input", j.input)
		guard.Writes("the output", j.output)
	}
	if err := guard.Check(); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(nearestExisting(to), ".igxi-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	staged, err := await(ctx, func() ([]string, error) { return makeAll(ctx, jobs, stage, r, bar) })
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if err := os.MkdirAll(filepath.Dir(j.output), 0o777); err != nil {
			return err
		}
	}
	for i, j := range jobs {
		if err := os.Rename(staged[i], j.output); err != nil {
			return err
		}
	}
	return nil
}

func makeAll(ctx context.Context, jobs []job, stage string, r recipe, bar *progress) ([]string, error) {
	var total int64
	for _, j := range jobs {
		total += j.bytes
	}
	staged, failures := make([]string, len(jobs)), make([]error, len(jobs))
	var running sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := 0; i < len(jobs) && ctx.Err() == nil; i++ {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			staged[i] = filepath.Join(stage, strconv.Itoa(i))
			img, err := r.make([]string{jobs[i].input}, bar.part(float64(jobs[i].bytes)/float64(max(total, 1))))
			if err == nil {
				err = save(staged[i], img)
			}
			failures[i] = err
		})
	}
	running.Wait()
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return staged, errors.Join(failures...)
}

// findJobs lists the images under a folder, but for hidden files and folders.
func findJobs(from, to string) ([]job, error) {
	var jobs []job
	inputOf := map[string]string{}
	// With the separator, a link to a folder is followed.
	root := filepath.Clean(from) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		hidden := vfs.IsHidden(entry.Name())
		extension := filepath.Ext(path)
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() || !slices.Contains(sourceExtensions, strings.ToLower(extension)) {
			return nil
		}
		stat, err := os.Stat(path)
		if err != nil {
			return err
		}
		name, err := filepath.Rel(root, path)
		if err != nil {
			return err
		}
		output := filepath.Join(to, strings.TrimSuffix(name, extension)+".igxi")
		if other, taken := inputOf[vfs.Fold(output)]; taken {
			return fmt.Errorf("%s and %s would both become %s: rename one", other, path, output)
		}
		inputOf[vfs.Fold(output)] = path
		jobs = append(jobs, job{path, output, stat.Size()})
		return nil
	})
	if err == nil && len(jobs) == 0 {
		err = fmt.Errorf("%s has no images (%s)", from, strings.Join(sourceExtensions, " "))
	}
	return jobs, err
}

// nearestExisting returns path or the closest of its parents that exists.
func nearestExisting(path string) string {
	for {
		parent := filepath.Dir(path)
		if _, err := os.Stat(path); err == nil || parent == path {
			return path
		}
		path = parent
	}
}
