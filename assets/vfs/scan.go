package vfs

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Scan returns the files whose names match a pattern, folder by folder in the
// order of [Stack.ReadDir]. Each element of the pattern is as for [path.Match],
// in any letter case; "**" is any number of folders, and alone is every file.
func (s *Stack) Scan(pattern string) ([]Info, error) {
	clean, err := Clean(pattern)
	if err != nil {
		return nil, err
	}
	scan := scanner{view: s.view(), pattern: strings.Split(Fold(clean), "/")}
	for _, element := range scan.pattern {
		if _, err := path.Match(element, ""); err != nil {
			return nil, pathError("scan", pattern, err)
		}
	}
	if err := scan.walk(".", []int{0}); err != nil {
		return nil, err
	}
	return scan.found, nil
}

type scanner struct {
	view    view
	pattern []string
	found   []Info
}

// walk visits dir, whose path has matched the pattern up to each of the given elements.
func (s *scanner) walk(dir string, reached []int) error {
	if strings.Count(dir, "/") > maxNameDepth {
		_, err := Clean(dir)
		return err
	}
	entries, err := s.view.merge(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		next := s.advance(reached, Fold(entry.Name()))
		switch {
		case len(next) == 0:
		case entry.IsDir() && next[0] < len(s.pattern):
			err = s.walk(name, next)
		case !entry.IsDir() && next[len(next)-1] == len(s.pattern):
			var info fs.FileInfo
			info, err = entry.Info()
			s.found = append(s.found, Info{info, name, entry.layer.mount, entry.layer})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// advance returns, in order, the elements that are reached by matching one more name.
func (s *scanner) advance(reached []int, name string) []int {
	var next []int
	for _, i := range reached {
		for ; i < len(s.pattern) && s.pattern[i] == "**"; i++ {
			next = append(next, i)
		}
		if i < len(s.pattern) {
			if ok, _ := path.Match(s.pattern[i], name); ok {
				next = append(next, i+1)
			}
		} else if len(next) > 0 && next[len(next)-1] == i-1 && s.pattern[i-1] == "**" {
			next = append(next, i)
		}
	}
	slices.Sort(next)
	return slices.Compact(next)
}
